/* The frame of the table writer, and the spelling of cells. Each format has a file of its own. */
#include "table/table.h"

#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "table/writer.h"

const char *const pz_table_format_names[] = {"table", "csv", "tsv", "json", "bfile", NULL};

static const pz_table_writer *const styles[] = {&pz_aligned_writer, &pz_csv_writer, &pz_tsv_writer,
                                                &pz_json_writer, &pz_bfile_writer};

pz_cell pz_cell_integer(int64_t value) {
    return (pz_cell){.type = PZ_CELL_INTEGER, .integer = value};
}

pz_cell pz_cell_real(double value) {
    return isnan(value) ? (pz_cell){0} : (pz_cell){.type = PZ_CELL_REAL, .real = value};
}

pz_cell pz_cell_text(const char *text) {
    if (!text)
        return (pz_cell){0};
    return (pz_cell){.type = PZ_CELL_TEXT, .bytes = {(const uint8_t *)text, strlen(text)}};
}

static void spell_real(double value, pz_buffer *out) {
    if (isinf(value)) {
        pz_buffer_puts(out, value < 0 ? "-Inf" : "Inf");
        return;
    }
    /* Past 1e15 the exponent shows that the digits are not all there. */
    const bool large = fabs(value) >= 1e15;
    char text[32];
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        if (large && digits > DBL_DIG)
            snprintf(text, sizeof text, "%.*e", digits - 1, value);
        else
            snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    pz_buffer_printf(out, "%s%s", text, strpbrk(text, ".e") ? "" : ".0");
}

static void spell_blob(pz_bytes blob, pz_buffer *out) {
    static const uint8_t digits[] = "0123456789ABCDEF";
    uint8_t *at = pz_buffer_reserve(out, 2 * blob.size);
    for (size_t i = 0; i < blob.size; i++) {
        *at++ = digits[blob.data[i] >> 4];
        *at++ = digits[blob.data[i] & 15];
    }
    out->size += 2 * blob.size;
}

void pz_cell_format(const pz_cell *cell, pz_buffer *out) {
    if (cell->type == PZ_CELL_INTEGER)
        pz_buffer_printf(out, "%" PRId64, cell->integer);
    else if (cell->type == PZ_CELL_REAL)
        spell_real(cell->real, out);
    else if (cell->type == PZ_CELL_BLOB)
        spell_blob(cell->bytes, out);
}

bool pz_is_integer_text(pz_bytes text) {
    const size_t sign = text.size > 0 && text.data[0] == '-';
    for (size_t i = sign; i < text.size; i++)
        if (!isdigit(text.data[i]))
            return false;
    return text.size > sign;
}

void pz_table_emit(pz_table *table) {
    if (table->line.size > 0)
        fwrite(table->line.data, 1, table->line.size, table->out);
    table->line.size = 0;
}

pz_status pz_table_open(FILE *out, pz_table_format format, const char *const *columns, size_t count,
                        bool header, pz_table **table, pz_error *error) {
    pz_table *opened = pz_xcalloc(1, sizeof *opened);
    *opened = (pz_table){
        .style = styles[format], .out = out, .columns = columns, .count = count, .header = header};
    *table = NULL;
    const pz_status status = opened->style->open(opened, error);
    if (status != PZ_OK) {
        pz_table_free(opened);
        return status;
    }
    pz_table_emit(opened);
    *table = opened;
    return PZ_OK;
}

pz_status pz_table_add(pz_table *table, const pz_cell *cells, pz_error *error) {
    PZ_TRY(table->style->add(table, cells, error));
    table->rows++;
    pz_table_emit(table);
    return PZ_OK;
}

pz_status pz_table_finish(pz_table *table, pz_error *error) {
    if (table->style->finish)
        PZ_TRY(table->style->finish(table, error));
    pz_table_emit(table);
    return PZ_OK;
}

void pz_table_free(pz_table *table) {
    if (!table)
        return;
    if (table->held)
        fclose(table->held);
    pz_buffer_free(&table->line);
    pz_buffer_free(&table->scratch);
    free(table->state);
    free(table);
}
