/* Which units of a job are finished, and what they came to.
 *
 * Neighbouring units fold into one span as they arrive. Units are handed out in order, so a tally
 * has about as many spans as there are workers, even for a job of billions of units. */
#ifndef PZ_SCHED_DONE_RANGES_H
#define PZ_SCHED_DONE_RANGES_H

#include "sched/job.h"

typedef struct {
    uint64_t first, count;
    double seconds; /* of processor time */
    pz_buffer result;
} pz_span;

/* Starts as {0}. The spans are in order, with a gap after each. */
typedef struct {
    pz_span *spans;
    size_t count, capacity;
} pz_tally;

/* Copies a span in. Fails if it overlaps another or cannot be folded; nothing in the tally can be
 * trusted then, so it is left empty. */
pz_status pz_tally_add(pz_tally *tally, const pz_job *job, const pz_span *span, pz_error *error);

/* The first unit, from `unit` on, that is not finished. */
uint64_t pz_tally_next_gap(const pz_tally *tally, uint64_t unit);

uint64_t pz_tally_units(const pz_tally *tally);
double pz_tally_seconds(const pz_tally *tally);

/* The part of the time of a job of `units` units, from 0 to 1, that the finished ones stand for. */
double pz_tally_share(const pz_tally *tally, const pz_job *job, uint64_t units);

/* The result of the first span: the job's total, once that span is the whole job. Borrowed. */
pz_bytes pz_tally_total(const pz_tally *tally);

pz_tally pz_tally_copy(const pz_tally *tally);
void pz_tally_free(pz_tally *tally);

#endif
