/* The one writer of rows: aligned text, CSV, TSV, JSON or an OEIS b-file. */
#ifndef PZ_TABLE_TABLE_H
#define PZ_TABLE_TABLE_H

#include <stdio.h>

#include "base/buffer.h"

typedef enum {
    PZ_TABLE_ALIGNED,
    PZ_TABLE_CSV,
    PZ_TABLE_TSV,
    PZ_TABLE_JSON,
    PZ_TABLE_BFILE,
} pz_table_format;

/* What --format calls them, in the order above, then NULL. */
extern const char *const pz_table_format_names[];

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

typedef struct pz_table pz_table;

/* Borrows `columns` until the table is freed. Only aligned text and CSV or TSV have a header.
 * Memory stays flat for any number of rows. The caller looks for write errors with ferror. */
pz_status pz_table_open(FILE *out, pz_table_format format, const char *const *columns, size_t count,
                        bool header, pz_table **table, pz_error *error);

/* Fails with PZ_BAD_INPUT on a row that a b-file cannot hold. */
pz_status pz_table_add(pz_table *table, const pz_cell *cells, pz_error *error);

/* Writes whatever is held back: for aligned text, everything. pz_table_free takes NULL too. */
pz_status pz_table_finish(pz_table *table, pz_error *error);
void pz_table_free(pz_table *table);

#endif
