/* Columns for people. No width is known before the last row, so rows wait in a spool, a line each,
 * with a tab after every cell; escaped text holds neither. A column that holds only numbers, exact
 * counts among them, is aligned on the decimal point. */
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "base/memory.h"
#include "base/quantity.h"
#include "io/spool.h"
#include "table/writer.h"

enum { GAP = 2, LONGEST_BLOB_SHOWN = 32 };

typedef struct {
    bool has_numbers, has_words;
    size_t width;
    size_t fraction; /* the longest run from a decimal point to the end of its number */
    size_t whole;    /* the longest run before one */
} column_shape;

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

static size_t fraction_length(pz_bytes number) {
    const uint8_t *point = memchr(number.data, '.', number.size);
    if (!point || memchr(number.data, 'e', number.size))
        return 0;
    return number.size - (size_t)(point - number.data);
}

static void show_cell(const pz_cell *cell, pz_buffer *out) {
    if (cell->type == PZ_CELL_TEXT)
        pz_escape_terminal(out, cell->bytes);
    else if (cell->type == PZ_CELL_BLOB && cell->bytes.size > LONGEST_BLOB_SHOWN)
        pz_buffer_printf(out, "(%s)", pz_format_amount(cell->bytes.size, "byte").text);
    else
        pz_cell_format(cell, out);
}

static void measure(column_shape *shape, pz_cell_type type, pz_bytes shown) {
    if (shown.size == 0)
        return;
    shape->width = larger(shape->width, pz_terminal_width(shown));
    if (type == PZ_CELL_BLOB || (type == PZ_CELL_TEXT && !pz_is_integer_text(shown))) {
        shape->has_words = true;
        return;
    }
    const size_t fraction = fraction_length(shown);
    shape->has_numbers = true;
    shape->fraction = larger(shape->fraction, fraction);
    shape->whole = larger(shape->whole, shown.size - fraction);
}

static pz_status open_aligned(pz_table *table, pz_error *error) {
    table->state = pz_xcalloc(table->count, sizeof(column_shape));
    return pz_spool_open(&table->held, error);
}

static pz_status hold_row(pz_table *table, const pz_cell *cells, pz_error *error) {
    column_shape *shapes = table->state;
    pz_buffer *row = &table->scratch;
    row->size = 0;
    for (size_t i = 0; i < table->count; i++) {
        const size_t start = row->size;
        show_cell(&cells[i], row);
        pz_buffer_puts(row, "\t");
        measure(&shapes[i], cells[i].type, (pz_bytes){row->data + start, row->size - start - 1});
    }
    pz_buffer_puts(row, "\n");
    fwrite(row->data, 1, row->size, table->held);
    return pz_spool_check(table->held, error);
}

static bool numeric(const column_shape *shape) {
    return shape->has_numbers && !shape->has_words;
}

static void repeat(pz_buffer *line, char fill, size_t count) {
    memset(pz_buffer_reserve(line, count), fill, count);
    line->size += count;
}

/* In a numeric column the text ends `indent` columns short of the right edge. */
static void place(pz_buffer *line, const column_shape *shape, pz_bytes text, size_t indent) {
    const size_t slack = shape->width - pz_terminal_width(text);
    const size_t before = numeric(shape) ? slack - indent : 0;
    repeat(line, ' ', before);
    pz_buffer_append(line, text.data, text.size);
    repeat(line, ' ', slack - before + GAP);
}

static void end_line(pz_table *table) {
    pz_buffer *line = &table->line;
    while (line->size > 0 && line->data[line->size - 1] == ' ')
        line->size--;
    pz_buffer_puts(line, "\n");
    pz_table_emit(table);
}

static void write_header(pz_table *table) {
    column_shape *shapes = table->state;
    for (size_t i = 0; i < table->count; i++) {
        table->scratch.size = 0;
        pz_escape_terminal(&table->scratch, pz_cell_text(table->columns[i]).bytes);
        const pz_bytes name = pz_buffer_bytes(&table->scratch);
        shapes[i].width = larger(shapes[i].width, pz_terminal_width(name));
        place(&table->line, &shapes[i], name, 0);
    }
    end_line(table);
    for (size_t i = 0; i < table->count; i++) {
        repeat(&table->line, '-', shapes[i].width);
        repeat(&table->line, ' ', GAP);
    }
    end_line(table);
}

static void write_row(pz_table *table, const char *row) {
    const column_shape *shapes = table->state;
    for (size_t i = 0; i < table->count; i++) {
        const pz_bytes text = {(const uint8_t *)row, strcspn(row, "\t")};
        const size_t indent = numeric(&shapes[i]) ? shapes[i].fraction - fraction_length(text) : 0;
        place(&table->line, &shapes[i], text, indent);
        row += text.size + 1;
    }
    end_line(table);
}

static pz_status write_aligned(pz_table *table, pz_error *error) {
    PZ_TRY(pz_spool_rewind(table->held, error));
    column_shape *shapes = table->state;
    for (size_t i = 0; i < table->count; i++)
        if (numeric(&shapes[i]))
            shapes[i].width = shapes[i].whole + shapes[i].fraction;
    if (table->header)
        write_header(table);
    char *row = NULL;
    size_t capacity = 0;
    while (!ferror(table->out) && getline(&row, &capacity, table->held) > 0 && !ferror(table->held))
        write_row(table, row);
    free(row);
    return pz_spool_check(table->held, error);
}

const pz_table_writer pz_aligned_writer = {open_aligned, hold_row, write_aligned};
