/* Checks a database, or some of its cases. */
#pragma once

#include <stdio.h>

#include "puzzles/selector.h"
#include "store/store.h"
#include "verify/recompute.h"

typedef struct {
    const pz_selector *selector;    /* NULL for the whole database */
    pz_recompute_options recompute; /* with 0 seconds, nothing is recomputed */
} pz_verify_options;

typedef struct {
    uint64_t cases;          /* that were found, with or without a result */
    uint64_t results, lists; /* that were checked */
    uint64_t damaged, mismatches;
    uint64_t failed;     /* checks of single results that broke down */
    bool schema_damaged; /* then nothing else was checked */
    pz_recompute_summary recomputed;
} pz_verify_summary;

/* Writes a line for each finding and, with a selector, what each case passed. Findings do not make
 * it fail: a failure means that something could not be checked. */
pz_status pz_verify(pz_store *store, const pz_verify_options *options, FILE *out,
                    pz_verify_summary *summary, pz_error *error);
