/* The OEIS sequences of queens counts. */
#include "puzzles/queens/queens.h"

static pz_term_cases board_of_side(uint64_t n) {
    return (pz_term_cases){{.n = (uint32_t)n}, n <= UINT32_MAX};
}

const pz_sequence pz_queens_sequences[] = {
    {"A000170", "n queens on n x n", 0, PZ_FIELD_solutions, board_of_side},
    {"A002562", "n queens on n x n, up to symmetry", 1, PZ_FIELD_distinct, board_of_side},
    {0},
};
