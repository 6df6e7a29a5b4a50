/* The plain solvers: try every column of every row, and visit each solution in order. */
#include <string.h>

#include "solvers/queens/queens.h"

enum { MAX = PZ_QUEENS_MOST_FOR_FIRST };

typedef struct {
    uint32_t n;
    uint64_t enough; /* solutions after which to end */
    const pz_stop *stop;
    uint8_t columns[MAX];
    bool column_taken[MAX], sum_taken[2 * MAX], difference_taken[2 * MAX];
    pz_queens_counts counts;
} search;

/* Whether none of the board's eight symmetries makes an earlier solution of this one. */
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
        if (s->counts.solutions == s->enough || pz_stop_raised(s->stop))
            return;
    }
}

pz_status pz_queens_reference_first(uint32_t n, const pz_stop *stop, pz_queens_solution *first,
                                    pz_error *error) {
    search s = {.n = n, .enough = 1, .stop = stop};
    fill(&s, 0);
    *first = (pz_queens_solution){.exists = s.counts.solutions > 0};
    if (first->exists)
        memcpy(first->columns, s.columns, n);
    return pz_stop_check(stop, error);
}

pz_status pz_queens_reference_count(uint32_t n, const pz_stop *stop, pz_queens_counts *counts,
                                    pz_error *error) {
    search s = {.n = n, .enough = UINT64_MAX, .stop = stop};
    fill(&s, 0);
    *counts = s.counts;
    return pz_stop_check(stop, error);
}
