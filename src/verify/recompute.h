/* Solves stored results again by the reference solvers, or checks them by a second method. */
#pragma once

#include "verify/recomputed.h"

typedef struct {
    const pz_record *record; /* that it checks, or one of them */
    const char *method;      /* such as "a second method" */
    double seconds;          /* that it may take */
    bool extra;              /* the record has passed another check, or needs none */
    uint64_t ended, results; /* of the results that need a check, those that have had it, and all */
} pz_recompute_task;

typedef struct {
    double seconds;
    uint64_t memory; /* bytes that a second method may take */
    uint64_t seed;   /* of its random choices */
    bool again;      /* also what has passed before */
    double since;    /* only results from then on, in seconds since 1970; or 0 */

    void (*on_task)(void *context, const pz_recompute_task *task); /* before each; may be NULL */
    void *context;
} pz_recompute_options;

/* Works on the findings' results, and reports each that differs as damage. Uses SIGALRM. */
pz_status pz_recompute(pz_findings *findings, const pz_recompute_options *options,
                       pz_recompute_summary *summary, pz_error *error);
