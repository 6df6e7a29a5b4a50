#include "sched/done_ranges.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static uint64_t end_of(const pz_unit_range *range) {
    return range->first + range->count;
}

/* How many ranges start at or before `unit`. The newest are at the end, so look from there. */
static size_t ranges_up_to(const pz_done_ranges *done, uint64_t unit) {
    size_t count = done->count;
    while (count > 0 && done->items[count - 1].first > unit)
        count--;
    return count;
}

static pz_unit_range copy_range(const pz_unit_range *range) {
    pz_unit_range copy = {.first = range->first, .count = range->count, .seconds = range->seconds};
    pz_buffer_assign(&copy.result, pz_buffer_bytes(&range->result));
    return copy;
}

static void insert(pz_done_ranges *done, size_t at, const pz_unit_range *range) {
    if (done->count == done->capacity) {
        done->capacity = 2 * done->count + 1; /* most jobs only ever have one range */
        done->items = pz_xreallocarray(done->items, done->capacity, sizeof(pz_unit_range));
    }
    memmove(&done->items[at + 1], &done->items[at], (done->count++ - at) * sizeof(pz_unit_range));
    done->items[at] = copy_range(range);
}

static void erase(pz_done_ranges *done, size_t at) {
    pz_buffer_free(&done->items[at].result);
    memmove(&done->items[at], &done->items[at + 1], (--done->count - at) * sizeof(pz_unit_range));
}

static pz_status extend(pz_unit_range *range, const pz_job *job, const pz_unit_range *next,
                        pz_error *error) {
    assert(end_of(range) == next->first);
    range->count += next->count;
    range->seconds += next->seconds;
    return job->kind->fold(job, &range->result, pz_buffer_bytes(&next->result), error);
}

static pz_status merge(pz_done_ranges *done, const pz_job *job, const pz_unit_range *range,
                       pz_error *error) {
    size_t after = ranges_up_to(done, range->first);
    if ((after > 0 && end_of(&done->items[after - 1]) > range->first) ||
        (after < done->count && end_of(range) > done->items[after].first))
        return PZ_FAIL(error, PZ_FAILED, "units from %" PRIu64 " on were counted twice",
                       range->first);

    if (after > 0 && end_of(&done->items[after - 1]) == range->first)
        PZ_TRY(extend(&done->items[after - 1], job, range, error));
    else
        insert(done, after++, range);

    if (after < done->count && end_of(range) == done->items[after].first) {
        PZ_TRY(extend(&done->items[after - 1], job, &done->items[after], error));
        erase(done, after);
    }
    return PZ_OK;
}

pz_status pz_done_ranges_add(pz_done_ranges *done, const pz_job *job, const pz_unit_range *range,
                             pz_error *error) {
    const pz_status status = merge(done, job, range, error);
    if (status != PZ_OK)
        pz_done_ranges_free(done);
    return status;
}

uint64_t pz_done_ranges_next_gap(const pz_done_ranges *done, uint64_t unit) {
    const size_t before = ranges_up_to(done, unit);
    const uint64_t end = before > 0 ? end_of(&done->items[before - 1]) : 0;
    return end > unit ? end : unit;
}

uint64_t pz_done_ranges_units(const pz_done_ranges *done) {
    uint64_t units = 0;
    for (size_t i = 0; i < done->count; i++)
        units += done->items[i].count;
    return units;
}

double pz_done_ranges_seconds(const pz_done_ranges *done) {
    double seconds = 0;
    for (size_t i = 0; i < done->count; i++)
        seconds += done->items[i].seconds;
    return seconds;
}

double pz_done_ranges_share(const pz_done_ranges *done, const pz_job *job, uint64_t units) {
    if (done->count == 0 || units == 0)
        return 0;
    if (!job->kind->share)
        return (double)pz_done_ranges_units(done) / (double)units;
    double share = 0;
    for (size_t i = 0; i < done->count; i++) {
        const pz_unit_range *range = &done->items[i];
        share += job->kind->share(job, end_of(range)) - job->kind->share(job, range->first);
    }
    return fmin(fmax(share, 0), 1);
}

pz_bytes pz_done_ranges_total(const pz_done_ranges *done) {
    return done->count > 0 ? pz_buffer_bytes(&done->items[0].result) : (pz_bytes){0};
}

pz_done_ranges pz_done_ranges_copy(const pz_done_ranges *done) {
    pz_done_ranges copy = {0};
    for (size_t i = 0; i < done->count; i++)
        insert(&copy, i, &done->items[i]);
    return copy;
}

void pz_done_ranges_free(pz_done_ranges *done) {
    for (size_t i = 0; i < done->count; i++)
        pz_buffer_free(&done->items[i].result);
    free(done->items);
    *done = (pz_done_ranges){0};
}
