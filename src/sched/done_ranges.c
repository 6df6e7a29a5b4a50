#include "sched/done_ranges.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static uint64_t end_of(const pz_unit_range *span) {
    return span->first + span->count;
}

/* How many spans start at or before `unit`. The newest are at the end, so look from there. */
static size_t spans_up_to(const pz_done_ranges *done_ranges, uint64_t unit) {
    size_t count = done_ranges->count;
    while (count > 0 && done_ranges->spans[count - 1].first > unit)
        count--;
    return count;
}

static pz_unit_range copy_span(const pz_unit_range *span) {
    pz_unit_range copy = {.first = span->first, .count = span->count, .seconds = span->seconds};
    pz_buffer_assign(&copy.result, pz_buffer_bytes(&span->result));
    return copy;
}

static void insert(pz_done_ranges *done_ranges, size_t at, const pz_unit_range *span) {
    if (done_ranges->count == done_ranges->capacity) {
        done_ranges->capacity = 2 * done_ranges->count + 1; /* most jobs only ever have one span */
        done_ranges->spans =
            pz_xreallocarray(done_ranges->spans, done_ranges->capacity, sizeof(pz_unit_range));
    }
    memmove(&done_ranges->spans[at + 1], &done_ranges->spans[at],
            (done_ranges->count++ - at) * sizeof(pz_unit_range));
    done_ranges->spans[at] = copy_span(span);
}

static void erase(pz_done_ranges *done_ranges, size_t at) {
    pz_buffer_free(&done_ranges->spans[at].result);
    memmove(&done_ranges->spans[at], &done_ranges->spans[at + 1],
            (--done_ranges->count - at) * sizeof(pz_unit_range));
}

static pz_status extend(pz_unit_range *span, const pz_job *job, const pz_unit_range *next,
                        pz_error *error) {
    span->count += next->count;
    span->seconds += next->seconds;
    return job->kind->fold(job, &span->result, pz_buffer_bytes(&next->result), error);
}

static pz_status merge(pz_done_ranges *done_ranges, const pz_job *job, const pz_unit_range *span,
                       pz_error *error) {
    size_t after = spans_up_to(done_ranges, span->first);
    if ((after > 0 && end_of(&done_ranges->spans[after - 1]) > span->first) ||
        (after < done_ranges->count && end_of(span) > done_ranges->spans[after].first))
        return PZ_FAIL(error, PZ_FAILED, "units from %" PRIu64 " on were counted twice",
                       span->first);

    if (after > 0 && end_of(&done_ranges->spans[after - 1]) == span->first)
        PZ_TRY(extend(&done_ranges->spans[after - 1], job, span, error));
    else
        insert(done_ranges, after++, span);

    if (after < done_ranges->count && end_of(span) == done_ranges->spans[after].first) {
        PZ_TRY(extend(&done_ranges->spans[after - 1], job, &done_ranges->spans[after], error));
        erase(done_ranges, after);
    }
    return PZ_OK;
}

pz_status pz_done_ranges_add(pz_done_ranges *done_ranges, const pz_job *job,
                             const pz_unit_range *span, pz_error *error) {
    const pz_status status = merge(done_ranges, job, span, error);
    if (status != PZ_OK)
        pz_done_ranges_free(done_ranges);
    return status;
}

uint64_t pz_done_ranges_next_gap(const pz_done_ranges *done_ranges, uint64_t unit) {
    const size_t before = spans_up_to(done_ranges, unit);
    const uint64_t end = before > 0 ? end_of(&done_ranges->spans[before - 1]) : 0;
    return end > unit ? end : unit;
}

uint64_t pz_done_ranges_units(const pz_done_ranges *done_ranges) {
    uint64_t units = 0;
    for (size_t i = 0; i < done_ranges->count; i++)
        units += done_ranges->spans[i].count;
    return units;
}

double pz_done_ranges_seconds(const pz_done_ranges *done_ranges) {
    double seconds = 0;
    for (size_t i = 0; i < done_ranges->count; i++)
        seconds += done_ranges->spans[i].seconds;
    return seconds;
}

double pz_done_ranges_share(const pz_done_ranges *done_ranges, const pz_job *job, uint64_t units) {
    if (done_ranges->count == 0 || units == 0)
        return 0;
    if (!job->kind->share)
        return (double)pz_done_ranges_units(done_ranges) / (double)units;
    double share = 0;
    for (size_t i = 0; i < done_ranges->count; i++) {
        const pz_unit_range *span = &done_ranges->spans[i];
        share += job->kind->share(job, end_of(span)) - job->kind->share(job, span->first);
    }
    return fmin(fmax(share, 0), 1);
}

pz_bytes pz_done_ranges_total(const pz_done_ranges *done_ranges) {
    return done_ranges->count > 0 ? pz_buffer_bytes(&done_ranges->spans[0].result) : (pz_bytes){0};
}

pz_done_ranges pz_done_ranges_copy(const pz_done_ranges *done_ranges) {
    pz_done_ranges copy = {0};
    for (size_t i = 0; i < done_ranges->count; i++)
        insert(&copy, i, &done_ranges->spans[i]);
    return copy;
}

void pz_done_ranges_free(pz_done_ranges *done_ranges) {
    for (size_t i = 0; i < done_ranges->count; i++)
        pz_buffer_free(&done_ranges->spans[i].result);
    free(done_ranges->spans);
    *done_ranges = (pz_done_ranges){0};
}
