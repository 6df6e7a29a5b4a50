/* JSON: an array of objects, one per line. Many readers keep every number as a double, so an
 * integer that they would round is written as a string. */
#include <math.h>
#include <string.h>

#include "base/escape.h"
#include "base/memory.h"
#include "table/writer.h"

#define MAX_SAFE_INTEGER ((INT64_C(1) << 53) - 1)

/* A reader keeps only the last of equal keys, so a repeated name becomes "n:1", as in SQLite. */
static pz_status number_repeats(pz_table *table, pz_error *error) {
    (void)error;
    size_t *repeats = table->state = pz_xcalloc(table->count, sizeof *repeats);
    for (size_t i = 0; i < table->count; i++)
        for (size_t before = 0; before < i; before++)
            repeats[i] += strcmp(table->columns[i], table->columns[before]) == 0;
    return PZ_OK;
}

static void put_key(pz_buffer *line, const char *name, size_t repeat) {
    pz_escape_json(line, pz_cell_text(name).bytes);
    if (repeat > 0) {
        line->size--; /* the closing quote */
        pz_buffer_printf(line, ":%zu\"", repeat);
    }
    pz_buffer_puts(line, ": ");
}

static void put_value(pz_buffer *line, const pz_cell *cell) {
    if (cell->type == PZ_CELL_NULL) {
        pz_buffer_puts(line, "null");
    } else if (cell->type == PZ_CELL_TEXT) {
        pz_escape_json(line, cell->bytes);
    } else if (cell->type == PZ_CELL_REAL && isinf(cell->real)) {
        pz_buffer_puts(line, cell->real < 0 ? "-9e999" : "9e999"); /* read back as infinite */
    } else {
        const bool unsafe = cell->type == PZ_CELL_INTEGER &&
                            (cell->integer > MAX_SAFE_INTEGER || cell->integer < -MAX_SAFE_INTEGER);
        const char *quote = unsafe || cell->type == PZ_CELL_BLOB ? "\"" : "";
        pz_buffer_puts(line, quote);
        pz_cell_format(cell, line);
        pz_buffer_puts(line, quote);
    }
}

static pz_status add_object(pz_table *table, const pz_cell *cells, pz_error *error) {
    (void)error;
    const size_t *repeats = table->state;
    pz_buffer_puts(&table->line, table->rows == 0 ? "[\n  {" : ",\n  {");
    for (size_t i = 0; i < table->count; i++) {
        if (i > 0)
            pz_buffer_puts(&table->line, ", ");
        put_key(&table->line, table->columns[i], repeats[i]);
        put_value(&table->line, &cells[i]);
    }
    pz_buffer_puts(&table->line, "}");
    return PZ_OK;
}

static pz_status close_array(pz_table *table, pz_error *error) {
    (void)error;
    pz_buffer_puts(&table->line, table->rows == 0 ? "[]\n" : "\n]\n");
    return PZ_OK;
}

const pz_table_writer pz_json_writer = {number_repeats, add_object, close_array};
