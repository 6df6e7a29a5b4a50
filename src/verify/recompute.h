/* Solves stored results again by the reference solvers, or checks them by a second method. */
#pragma once

#include "puzzles/registry.h"
#include "verify/findings.h"

typedef struct {
    double seconds;
    uint64_t memory; /* bytes that a second method may take */
    uint64_t seed;   /* of its random choices */
} pz_recompute_options;

typedef struct {
    uint64_t solved; /* wholly, by the reference solvers */
    uint64_t left;   /* with a value that neither those nor a second method reached */

    /* For each puzzle, the other counts that passed its second method, and one as an example. */
    uint64_t rechecked[PZ_PUZZLE_COUNT];
    pz_error example[PZ_PUZZLE_COUNT];
} pz_recompute_summary;

/* Works on the findings' results, and reports each that differs as damage. Uses SIGALRM. */
pz_status pz_recompute(pz_findings *findings, const pz_recompute_options *options,
                       pz_recompute_summary *summary, pz_error *error);
