#include "table/cell.h"

#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static void format_real(double value, pz_buffer *out) {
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

static void format_blob(pz_bytes blob, pz_buffer *out) {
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
        format_real(cell->real, out);
    else if (cell->type == PZ_CELL_BLOB)
        format_blob(cell->bytes, out);
}

bool pz_is_integer_text(pz_bytes text) {
    const size_t sign = text.size > 0 && text.data[0] == '-';
    for (size_t i = sign; i < text.size; i++)
        if (!isdigit(text.data[i]))
            return false;
    return text.size > sign;
}
