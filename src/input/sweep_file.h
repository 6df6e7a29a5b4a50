/* The sweep file reader, which finds the CSV header and turns each row into a selector. */
#pragma once

#include "io/lines.h"
#include "puzzles/selector.h"

/* Valid until the next row is read. */
typedef struct {
    const pz_selector *selector; /* NULL at the end; its `puzzle` is not filled in */
    const char *puzzle;          /* the cell; NULL if there is no such column */
    const char *expected;        /* a count in plain digits, or NULL */
} pz_sweep_file_row;

typedef struct pz_sweep_file pz_sweep_file;

/* Whether the start of a file holds a sweep's header. */
bool pz_sweep_file_detect(const char *preview);

/* Reads up to the header. Notices for the user are added to `notices`, a line each. Both are
 * borrowed until pz_sweep_file_close, which allows NULL. */
pz_status pz_sweep_file_open(pz_lines *lines, pz_buffer *notices, pz_sweep_file **sweep_file,
                             pz_error *error);
void pz_sweep_file_close(pz_sweep_file *sweep_file);

bool pz_sweep_file_has(const pz_sweep_file *sweep_file, pz_selector_key key);

pz_status pz_sweep_file_next(pz_sweep_file *sweep_file, pz_sweep_file_row *row, pz_error *error);
