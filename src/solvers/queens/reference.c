/* The reference solvers: plain backtracking that tries every column of every row. They share no
 * code with the fast solvers, which the tests and `verify` compare with them. */
#include <assert.h>
#include <string.h>

#include "solvers/queens/queens.h"

enum { MAX = PZ_QUEENS_MOST_FOR_FIRST };

typedef struct {
    uint32_t n;
    uint64_t limit; /* the search ends after this many solutions */
    const pz_stop *stop;
    uint8_t columns[MAX];
    bool column_taken[MAX], sum_taken[2 * MAX], difference_taken[2 * MAX];
    pz_queens_counts counts;
} search;

/* Whether none of the board's eight symmetries maps this solution to an earlier one. */
static bool first_of_its_class(const uint8_t *columns, uint32_t n) {
    for (uint32_t symmetry = 1; symmetry < 8; symmetry++) {
        uint8_t image[MAX] = {0};
        for (uint32_t row = 0; row < n; row++) {
            const uint32_t y = symmetry & 1 ? n - 1 - row : row;
            const uint32_t x = symmetry & 2 ? n - 1 - columns[row] : columns[row];
            image[symmetry & 4 ? x : y] = (uint8_t)(symmetry & 4 ? y : x);
        }
        if (memcmp(image, columns, n) < 0)
            return false;
    }
    return true;
}

static void fill(search *s, uint32_t row) {
    if (row == s->n) {
        s->counts.solutions++;
        s->counts.distinct += first_of_its_class(s->columns, s->n);
        return;
    }
    for (uint32_t column = 0; column < s->n; column++) {
        const uint32_t sum = row + column, difference = s->n + row - column;
        if (s->column_taken[column] || s->sum_taken[sum] || s->difference_taken[difference])
            continue;
        s->columns[row] = (uint8_t)column;
        s->column_taken[column] = s->sum_taken[sum] = s->difference_taken[difference] = true;
        fill(s, row + 1);
        s->column_taken[column] = s->sum_taken[sum] = s->difference_taken[difference] = false;
        if (s->counts.solutions == s->limit || pz_stop_raised(s->stop))
            return;
    }
}

pz_status pz_queens_reference_first(uint32_t n, const pz_stop *stop, pz_queens_solution *first,
                                    pz_error *error) {
    search s = {.n = n, .limit = 1, .stop = stop};
    fill(&s, 0);
    *first = (pz_queens_solution){.exists = s.counts.solutions > 0};
    if (first->exists)
        memcpy(first->columns, s.columns, n);
    return pz_stop_check(stop, error);
}

pz_status pz_queens_reference_count(uint32_t n, const pz_stop *stop, pz_queens_counts *counts,
                                    pz_error *error) {
    search s = {.n = n, .limit = UINT64_MAX, .stop = stop};
    fill(&s, 0);
    *counts = s.counts;
    return pz_stop_check(stop, error);
}

/* A bit of `sums` or `differences` marks a diagonal that is taken. */
static uint64_t count_on_colour(uint32_t n, uint32_t colour, uint32_t rows, uint32_t columns,
                                uint64_t sums, uint64_t differences, const pz_stop *stop) {
    if (rows == 0 || pz_stop_raised(stop))
        return columns == 0;
    uint32_t row = n; /* the nearest to the centre, where dead ends show soonest */
    for (uint32_t i = 0; row == n; i++) {
        const uint32_t candidate = i % 2 ? n / 2 - 1 - i / 2 : n / 2 + i / 2;
        row = rows >> candidate & 1 ? candidate : n;
    }
    uint64_t ways = 0;
    for (uint32_t column = (row + colour) % 2; column < n; column += 2) {
        const uint64_t sum = UINT64_C(1) << (row + column);
        const uint64_t difference = UINT64_C(1) << (n + row - column);
        if (columns >> column & 1 && !(sums & sum) && !(differences & difference))
            ways += count_on_colour(n, colour, rows ^ 1U << row, columns ^ 1U << column, sums | sum,
                                    differences | difference, stop);
    }
    return ways;
}

pz_status pz_queens_reference_colour(uint32_t n, uint32_t colour, uint32_t rows, uint32_t columns,
                                     const pz_stop *stop, uint64_t *ways, pz_error *error) {
    assert(n <= PZ_QUEENS_MAX_COUNT_N && colour < 2);
    const uint32_t all = (1U << n) - 1;
    *ways = count_on_colour(n, colour, rows & all, columns & all, 0, 0, stop);
    return pz_stop_check(stop, error);
}
