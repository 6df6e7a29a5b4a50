/* The OEIS sequences of knights counts, which are all about square boards. */
#include "puzzles/knights/knights.h"
#include "solvers/knights/maximum.h"

static pz_term_cases square(uint64_t n, uint64_t k) {
    return (pz_term_cases){{.m = (uint32_t)n, .n = (uint32_t)n, .k = k}, n <= PZ_MAX_SIDE};
}

static pz_term_cases any_number(uint64_t n) {
    pz_term_cases term = square(n, 0);
    if (term.cases > 0)
        term.cases += pz_knights_maximum(term.first.m, term.first.n);
    return term;
}

static pz_term_cases n_knights(uint64_t n) {
    return square(n, n);
}

/* Row i of the triangle has a term for each k from 0 to ceil(i^2 / 2), except that 2x2 holds four
 * knights. This is the sum over the rows before n, as in the view knight_triangle. */
static uint64_t row_start(uint64_t n) {
    return n + ((n - 1) * n * (2 * n - 1) / 6 + n / 2) / 2 + (n > 2 ? 2 : 0);
}

static pz_term_cases triangle(uint64_t index) {
    uint64_t row = 0;
    for (uint64_t step = 1 << 20; step > 0; step /= 2)
        if (row + step <= PZ_MAX_SIDE + 1 && row_start(row + step) <= index)
            row += step;
    return square(row, index - row_start(row));
}

const pz_sequence pz_knights_sequences[] = {
    {"A141243", "any number of knights on n x n", 0, PZ_FIELD_solutions, any_number},
    {"A201540", "n knights on n x n", 1, PZ_FIELD_solutions, n_knights},
    {"A244081", "k knights on n x n, by rows", 0, PZ_FIELD_solutions, triangle},
    {0},
};
