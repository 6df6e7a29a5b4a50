/* A second check of stored counts that are too large for the reference solver, which
 * `verify --recompute` asks a puzzle for. */
#pragma once

#include "puzzles/case.h"
#include "sched/job.h"

typedef enum { PZ_CHECK_NOT_MADE, PZ_CHECK_PASSED, PZ_CHECK_DISAGREES } pz_check_outcome;

typedef struct {
    pz_check_outcome outcome;
    pz_error note; /* a phrase: why it could not be made, what was done, or the fault */
} pz_check;

/* Records that one job counted. Each agrees with what `finish` makes of the total, if it is kept.
 */
typedef struct {
    const pz_job *job; /* NULL if its row is gone or damaged */
    pz_bytes total;    /* empty if the job kept none that this version can use */
    const pz_record *const *records;
    size_t count;
    const pz_stop *stop;
    uint64_t seed;
    uint64_t memory; /* bytes that the check may take */
    double seconds;  /* `stop` is raised after this long */
} pz_recheck_request;
