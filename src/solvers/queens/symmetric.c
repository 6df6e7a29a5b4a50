/* The solutions that a rotation of the board leaves unchanged, and from them the distinct count.
 *
 * No reflection maps a solution of more than one queen to itself, so by Burnside's lemma
 *
 *     8 * distinct = solutions + half_turn + 2 * quarter_turn.
 *
 * The search fills the top half from the middle up, and places each queen together with its image
 * under the half turn. It is tiny compared with the count, but takes minutes at the largest sizes,
 * so it is cut into parts by the columns of its first few rows. */
#include <assert.h>

#include "solvers/queens/queens.h"

/* A bit for each column, each value of column + row, and each of column - row + n - 1. */
typedef struct {
    uint64_t columns, sums, differences;
} lines;

typedef struct {
    uint32_t n;
    uint64_t allowed[PZ_QUEENS_MAX_COUNT_N]; /* the columns to try in each row */
    uint32_t column[PZ_QUEENS_MAX_COUNT_N];
    pz_queens_sums *found;
} search;

static lines place(search *s, lines taken, uint32_t row, uint32_t column) {
    const uint64_t queen = UINT64_C(1) << column;
    s->column[row] = column;
    return (lines){taken.columns | queen, taken.sums | queen << row,
                   taken.differences | queen << (s->n - 1 - row)};
}

static bool has_quarter_turn_symmetry(const search *s) {
    for (uint32_t row = 0; row < s->n; row++)
        if (s->column[s->column[row]] != s->n - 1 - row)
            return false;
    return true;
}

static void fill(search *s, lines taken, uint32_t rows_left) {
    if (rows_left == 0) {
        s->found->half_turn++;
        s->found->quarter_turn += has_quarter_turn_symmetry(s);
        return;
    }
    const uint32_t row = rows_left - 1, last = s->n - 1;
    const uint64_t attacked = taken.columns | taken.sums >> row | taken.differences >> (last - row);
    for (uint64_t untried = s->allowed[row] & ~attacked; untried; untried &= untried - 1) {
        const uint32_t column = (uint32_t)__builtin_ctzll(untried);
        fill(s, place(s, place(s, taken, row, column), last - row, last - column), row);
    }
}

void pz_queens_count_symmetric(uint32_t n, uint64_t part, uint64_t parts, pz_queens_sums *found) {
    assert(n <= PZ_QUEENS_MAX_COUNT_N && part < parts);
    search s = {.n = n, .found = found};
    const uint32_t half = n / 2, fixed_rows = n / 6;

    /* On a long diagonal, a queen would attack its image. Only the centre is its own image. */
    lines taken = {.sums = UINT64_C(1) << n >> 1, .differences = UINT64_C(1) << n >> 1};
    if (n % 2)
        taken = place(&s, taken, half, half);
    for (uint32_t row = 0; row < half; row++)
        s.allowed[row] = (UINT64_C(1) << n) - 1;

    for (uint64_t prefix = part;; prefix += parts) {
        uint64_t digits = prefix;
        for (uint32_t row = half - fixed_rows; row < half; row++, digits /= n)
            s.allowed[row] = UINT64_C(1) << digits % n;
        if (digits > 0)
            return;
        fill(&s, taken, half);
    }
}

bool pz_queens_counts_of(uint32_t n, const pz_queens_sums *total, pz_queens_wide_counts *counts) {
    if (total->solutions >> 108 || total->half_turn > total->solutions ||
        total->quarter_turn > total->half_turn)
        return false;
    const pz_queens_wide reflections = n < 2 ? 4 * total->solutions : 0;
    const pz_queens_wide fixed_points =
        total->solutions + total->half_turn + (pz_queens_wide)2 * total->quarter_turn + reflections;
    *counts = (pz_queens_wide_counts){total->solutions, fixed_points / 8};
    return fixed_points % 8 == 0;
}
