/* Conversion of text files and file names to UTF-8. */
#pragma once

#include "io/stream.h"

/* Detects the encoding of a stream, and refuses a known binary format. For UTF-16 and
 * UTF-32, `*decoded` is a stream of UTF-8 that borrows `raw`; otherwise it is NULL. */
pz_status pz_decode_stream(pz_stream *raw, pz_stream **decoded, pz_error *error);

typedef enum { PZ_TEXT_CONTENT, PZ_TEXT_NAME } pz_text_kind;

/* Appends a line as UTF-8, reading it as Windows-1252 if it is not UTF-8 already. No-break and thin
 * spaces become plain ones; byte order marks and other invisible marks are dropped, except that a
 * name keeps its zero-width joiners. */
void pz_decode_line(pz_buffer *out, pz_bytes line, pz_text_kind kind);
