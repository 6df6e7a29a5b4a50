/* One value of a row, with the types that SQLite has. */
#pragma once

#include "base/buffer.h"

typedef enum {
    PZ_CELL_NULL,
    PZ_CELL_INTEGER,
    PZ_CELL_REAL,
    PZ_CELL_TEXT,
    PZ_CELL_BLOB
} pz_cell_type;

/* An exact count is text: it is aligned as a number, and stays a string in JSON. */
typedef struct {
    pz_cell_type type;
    int64_t integer;
    double real;
    pz_bytes bytes; /* text or blob; borrowed for the call */
} pz_cell;

pz_cell pz_cell_integer(int64_t value);
pz_cell pz_cell_real(double value);
pz_cell pz_cell_text(const char *text); /* NULL gives a NULL cell, as does (pz_cell){0} */

/* Appends a cell that is not text: nothing for NULL, a blob in hexadecimal, and a real with a point
 * or an exponent and as many digits as it takes to read the same number back. */
void pz_cell_format(const pz_cell *cell, pz_buffer *out);

/* Whether the text is digits, perhaps after a minus sign, as an exact count is. */
bool pz_is_integer_text(pz_bytes text);
