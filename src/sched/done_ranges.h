/* The finished units of a job, as sorted ranges with their folded results.
 *
 * Neighbouring units fold into one range as they arrive. Units are handed out in order, so there
 * are about as many ranges as there are workers, even for a job of billions of units. */
#pragma once

#include "sched/job.h"

typedef struct {
    uint64_t first, count;
    double seconds; /* of processor time */
    pz_buffer result;
} pz_unit_range;

enum { PZ_FOLD_ALL = 0, PZ_FOLD_NOTHING = 1 };

/* Starts as {0}, or with only `block` set. The ranges are in order, and do not overlap. */
typedef struct {
    pz_unit_range *items;
    size_t count, capacity;
    uint64_t block; /* ranges are folded only within aligned blocks of this many units, unless 0 */
} pz_done_ranges;

/* Copies a range in. Fails if it overlaps another or cannot be folded; no range can be trusted
 * then, so all are removed. */
pz_status pz_done_ranges_add(pz_done_ranges *done, const pz_job *job, const pz_unit_range *range,
                             pz_error *error);

/* Folds all neighbours, from now on too. Fails as pz_done_ranges_add does. */
pz_status pz_done_ranges_fold_all(pz_done_ranges *done, const pz_job *job, pz_error *error);

/* Ranges of the two that do not overlap, and hold as many units as any such choice. A range is
 * taken whole or not at all, and none is folded. */
pz_done_ranges pz_done_ranges_union(const pz_done_ranges *a, const pz_done_ranges *b);

/* Removes from both the ranges that have the same units in each but another result, since one of
 * the two is wrong. Returns whether there were any. */
bool pz_done_ranges_remove_conflicts(pz_done_ranges *a, pz_done_ranges *b);

/* The first unit, from `unit` on, that is not finished. */
uint64_t pz_done_ranges_next_gap(const pz_done_ranges *done, uint64_t unit);

uint64_t pz_done_ranges_units(const pz_done_ranges *done);
uint64_t pz_done_ranges_units_within(const pz_done_ranges *done, uint64_t first, uint64_t end);
double pz_done_ranges_seconds(const pz_done_ranges *done);

/* The part of the time of a job of `units` units, from 0 to 1, that the finished ones stand for. */
double pz_done_ranges_fraction(const pz_done_ranges *done, const pz_job *job, uint64_t units);

/* The result of the first range: the job's total, once that range is the whole job. Borrowed. */
pz_bytes pz_done_ranges_total(const pz_done_ranges *done);

pz_done_ranges pz_done_ranges_copy(const pz_done_ranges *done);
void pz_done_ranges_free(pz_done_ranges *done);
