/* A sweep file as text: its header is found, and each row becomes a selector. */
#ifndef PZ_INPUT_SWEEP_FILE_H
#define PZ_INPUT_SWEEP_FILE_H

#include "io/lines.h"
#include "puzzles/selector.h"

/* Valid until the next row is read. */
typedef struct {
    const pz_selector *selector; /* NULL at the end; its `puzzle` is not filled in */
    const char *puzzle;          /* the cell; NULL if there is no such column */
    const char *expected;        /* a count in plain digits, or NULL */
} pz_sheet_row;

typedef struct pz_sheet pz_sheet;

/* Whether the start of a file holds a sweep's header. */
bool pz_sheet_resembles(const char *preview);

/* Reads up to the header. Remarks for the user are added to `notices`, a line each. Both are
 * borrowed until pz_sheet_close, which takes NULL too. */
pz_status pz_sheet_open(pz_lines *lines, pz_buffer *notices, pz_sheet **sheet, pz_error *error);
void pz_sheet_close(pz_sheet *sheet);

bool pz_sheet_has(const pz_sheet *sheet, pz_key key);

pz_status pz_sheet_next(pz_sheet *sheet, pz_sheet_row *row, pz_error *error);

#endif
