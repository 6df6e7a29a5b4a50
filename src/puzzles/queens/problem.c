/* The queens puzzle as a contest problem. The texts are in package/. */
#include "puzzles/queens/queens.h"

PZ_EMBED_PROBLEM(queens);

static const pz_text_edit for_usaco[] = {
    {"SOLUTIONS_SHOWN = 1", "SOLUTIONS_SHOWN = 3"},
    {"the first solution on one line",
     "the first three solutions, or all if there are fewer, one a line"},
    {0},
};

const pz_problem pz_queens_problem = {
    .title = "N Queens",
    .statement = pz_queens_statement_text,
    .sample = pz_queens_sample_text,
    .validator = pz_queens_validator_text,
    .solution = pz_queens_solution_text,
    .for_usaco = for_usaco,
};
