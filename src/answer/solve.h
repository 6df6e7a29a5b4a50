/* Solving with no database: the same plans, jobs and scheduler, on a queue in memory. */
#pragma once

#include "base/stop.h"
#include "puzzles/case.h"

typedef struct {
    uint32_t threads; /* 0: the CPUs that this process may use */
    uint64_t memory;  /* 0: most of what the machine or its cgroup has */
    const pz_stop *stop;
    void (*on_estimate)(double seconds); /* called before each round of jobs; may be NULL */
} pz_solve_options;

/* Fills in the first answer and the counts that each record wants. Lists are not kept: whoever
 * writes one streams it from the solver. */
pz_status pz_solve(pz_record *records, size_t count, const pz_solve_options *options,
                   pz_error *error);
