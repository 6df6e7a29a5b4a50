/* What the table formats share. Only src/text/table*.c include this. */
#ifndef PZ_TABLE_WRITER_H
#define PZ_TABLE_WRITER_H

#include "table/table.h"

/* A format. `finish` may be NULL. Each step appends to the table's `line`, which is
 * written out when it succeeds. */
typedef struct {
    pz_status (*open)(pz_table *table, pz_error *error);
    pz_status (*add)(pz_table *table, const pz_cell *cells, pz_error *error);
    pz_status (*finish)(pz_table *table, pz_error *error);
} pz_table_writer;

extern const pz_table_writer pz_aligned_writer, pz_csv_writer, pz_tsv_writer, pz_json_writer,
    pz_bfile_writer;

struct pz_table {
    const pz_table_writer *style;
    FILE *out;
    const char *const *columns;
    size_t count;
    bool header;
    uint64_t rows; /* added so far */
    pz_buffer line, scratch;
    void *state; /* the style's own; released with free() */
    FILE *held;  /* a spool, if the style holds rows back */
};

/* Writes `line` out now, and empties it. */
void pz_table_emit(pz_table *table);

/* Appends a cell that is not text: nothing for NULL, a blob in hexadecimal, and a real with a point
 * or an exponent and as many digits as it takes to read the same number back. */
void pz_cell_format(const pz_cell *cell, pz_buffer *out);

/* Whether the text is digits, perhaps after a minus sign, as an exact count is. */
bool pz_is_integer_text(pz_bytes text);

#endif
