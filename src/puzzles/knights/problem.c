/* The knights puzzle as a contest problem. The texts are in package/. */
#include "puzzles/knights/knights.h"

PZ_EMBED_PROBLEM(knights);

const pz_problem pz_knights_problem = {
    .title = "K Knights",
    .statement = pz_knights_statement_text,
    .sample = pz_knights_sample_text,
    .validator = pz_knights_validator_text,
    .solution = pz_knights_solution_text,
};
