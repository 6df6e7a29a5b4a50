/* Aligned text columns. No width is known before the last row, so rows are spooled, a line each,
 * with a tab after every cell; escaped text contains neither. A column of numbers only, including
 * exact counts, is aligned on the decimal point. */
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "base/memory.h"
#include "base/quantity.h"
#include "io/spool.h"
#include "table/writer.h"

enum { GAP = 2, MAX_BLOB_SHOWN = 32 };

typedef struct {
    bool has_numbers, has_text;
    size_t width;
    size_t fraction; /* the longest run from a decimal point to the end of its number */
    size_t integer;  /* the longest run before one */
} column_layout;

static size_t max_size(size_t a, size_t b) {
    return a > b ? a : b;
}

static size_t fraction_length(pz_bytes number) {
    const uint8_t *point = memchr(number.data, '.', number.size);
    if (!point || memchr(number.data, 'e', number.size))
        return 0;
    return number.size - (size_t)(point - number.data);
}

static void format_cell(const pz_cell *cell, pz_buffer *out) {
    if (cell->type == PZ_CELL_TEXT)
        pz_escape_terminal(out, cell->bytes);
    else if (cell->type == PZ_CELL_BLOB && cell->bytes.size > MAX_BLOB_SHOWN)
        pz_buffer_printf(out, "(%s)", pz_format_amount(cell->bytes.size, "byte").text);
    else
        pz_cell_format(cell, out);
}

static void measure(column_layout *layout, pz_cell_type type, pz_bytes shown) {
    if (shown.size == 0)
        return;
    layout->width = max_size(layout->width, pz_terminal_width(shown));
    if (type == PZ_CELL_BLOB || (type == PZ_CELL_TEXT && !pz_is_integer_text(shown))) {
        layout->has_text = true;
        return;
    }
    const size_t fraction = fraction_length(shown);
    layout->has_numbers = true;
    layout->fraction = max_size(layout->fraction, fraction);
    layout->integer = max_size(layout->integer, shown.size - fraction);
}

static pz_status open_aligned(pz_table *table, pz_error *error) {
    table->state = pz_xcalloc(table->count, sizeof(column_layout));
    return pz_spool_open(&table->spool, error);
}

static pz_status spool_row(pz_table *table, const pz_cell *cells, pz_error *error) {
    column_layout *layouts = table->state;
    pz_buffer *row = &table->scratch;
    row->size = 0;
    for (size_t i = 0; i < table->count; i++) {
        const size_t start = row->size;
        format_cell(&cells[i], row);
        pz_buffer_puts(row, "\t");
        measure(&layouts[i], cells[i].type, (pz_bytes){row->data + start, row->size - start - 1});
    }
    pz_buffer_puts(row, "\n");
    fwrite(row->data, 1, row->size, table->spool);
    return pz_spool_check(table->spool, error);
}

static bool numeric(const column_layout *layout) {
    return layout->has_numbers && !layout->has_text;
}

static void repeat(pz_buffer *line, char fill, size_t count) {
    memset(pz_buffer_reserve(line, count), fill, count);
    line->size += count;
}

/* In a numeric column the text ends `indent` columns short of the right edge. */
static void put_cell(pz_buffer *line, const column_layout *layout, pz_bytes text, size_t indent) {
    const size_t slack = layout->width - pz_terminal_width(text);
    const size_t before = numeric(layout) ? slack - indent : 0;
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
    column_layout *layouts = table->state;
    for (size_t i = 0; i < table->count; i++) {
        table->scratch.size = 0;
        pz_escape_terminal(&table->scratch, pz_cell_text(table->columns[i]).bytes);
        const pz_bytes name = pz_buffer_bytes(&table->scratch);
        layouts[i].width = max_size(layouts[i].width, pz_terminal_width(name));
        put_cell(&table->line, &layouts[i], name, 0);
    }
    end_line(table);
    for (size_t i = 0; i < table->count; i++) {
        repeat(&table->line, '-', layouts[i].width);
        repeat(&table->line, ' ', GAP);
    }
    end_line(table);
}

static void write_row(pz_table *table, const char *row) {
    const column_layout *layouts = table->state;
    for (size_t i = 0; i < table->count; i++) {
        const pz_bytes text = {(const uint8_t *)row, strcspn(row, "\t")};
        const size_t indent =
            numeric(&layouts[i]) ? layouts[i].fraction - fraction_length(text) : 0;
        put_cell(&table->line, &layouts[i], text, indent);
        row += text.size + 1;
    }
    end_line(table);
}

static pz_status write_aligned(pz_table *table, pz_error *error) {
    PZ_TRY(pz_spool_rewind(table->spool, error));
    column_layout *layouts = table->state;
    for (size_t i = 0; i < table->count; i++)
        if (numeric(&layouts[i]))
            layouts[i].width = layouts[i].integer + layouts[i].fraction;
    if (table->header)
        write_header(table);
    char *row = NULL;
    size_t capacity = 0;
    while (!ferror(table->out) && getline(&row, &capacity, table->spool) > 0 &&
           !ferror(table->spool))
        write_row(table, row);
    free(row);
    return pz_spool_check(table->spool, error);
}

const pz_table_writer pz_aligned_writer = {open_aligned, spool_row, write_aligned};
