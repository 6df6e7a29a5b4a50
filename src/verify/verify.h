/* Auditing a database. */
#pragma once

#include <stdio.h>

#include "store/store.h"

typedef struct {
    uint64_t results, lists; /* that were checked */
    uint64_t damaged, mismatches;
    uint64_t recomputed;
    uint64_t not_recomputed; /* of the reference solvers, or of the time allowed */
} pz_verify_summary;

/* Writes a line for each finding. With `recompute_for` above 0, also solves the results again by
 * the reference solvers for up to that many seconds. Findings do not make it fail. */
pz_status pz_verify(pz_store *store, double recompute_for, FILE *out, pz_verify_summary *summary,
                    pz_error *error);
