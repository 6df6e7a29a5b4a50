/* Escaping of users' text for the terminal, JSON, HTML and the shell. */
#pragma once

#include <stdio.h>

#include "base/buffer.h"

/* Control characters (line ends too), direction overrides and invalid UTF-8 become visible. */
void pz_escape_terminal(pz_buffer *out, pz_bytes text);

/* Writes one line, escaped in that way, and its line end. */
void pz_print_line(FILE *out, const char *format, ...) PZ_PRINTF(2);

/* Like pz_escape_terminal, but tabs and line ends stay as they are. */
void pz_escape_lines(pz_buffer *out, pz_bytes text);

/* How many columns of a terminal escaped text takes. */
size_t pz_terminal_width(pz_bytes text);

/* A JSON string, quotes included. */
void pz_escape_json(pz_buffer *out, pz_bytes text);

/* For the text and the attribute values of HTML and SVG. */
void pz_escape_markup(pz_buffer *out, pz_bytes text);

/* As one word of a shell command that a message suggests: quoted if necessary. */
void pz_escape_shell(pz_buffer *out, const char *word);
