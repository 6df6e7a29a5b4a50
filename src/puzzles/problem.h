/* A puzzle as a contest problem: the texts that `export --package` writes. They are the files of
 * the puzzle's package/ folder, which are embedded as text and never linked as code. */
#pragma once

#include "base/embed.h"

/* Replaces the first `from` in the statement and in the solution, if it is there. */
typedef struct {
    const char *from, *to; /* NULL ends a list */
} pz_text_edit;

typedef struct {
    const char *title;
    const char *statement;            /* LaTeX */
    const char *sample;               /* an input */
    const char *validator, *solution; /* C programs of one file each */

    /* The edits for --lang az and --style usaco; NULL if the answers stay the same. */
    const pz_text_edit *for_azerbaijani, *for_usaco;
} pz_problem;

/* Defines pz_NAME_statement_text, and likewise the sample, the validator and the solution. */
#define PZ_EMBED_PROBLEM(name)                                                                     \
    PZ_EMBED(pz_##name##_statement_text, "src/puzzles/" #name "/package/problem.tex");             \
    PZ_EMBED(pz_##name##_sample_text, "src/puzzles/" #name "/package/sample.in");                  \
    PZ_EMBED(pz_##name##_validator_text, "src/puzzles/" #name "/package/validator.c");             \
    PZ_EMBED(pz_##name##_solution_text, "src/puzzles/" #name "/package/solution.c")
