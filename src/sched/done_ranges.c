#include "sched/done_ranges.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static uint64_t end_of(const pz_span *span) {
    return span->first + span->count;
}

/* How many spans start at or before `unit`. The newest are at the end, so look from there. */
static size_t spans_up_to(const pz_tally *tally, uint64_t unit) {
    size_t count = tally->count;
    while (count > 0 && tally->spans[count - 1].first > unit)
        count--;
    return count;
}

static pz_span copy_span(const pz_span *span) {
    pz_span copy = {.first = span->first, .count = span->count, .seconds = span->seconds};
    pz_buffer_assign(&copy.result, pz_buffer_bytes(&span->result));
    return copy;
}

static void insert(pz_tally *tally, size_t at, const pz_span *span) {
    if (tally->count == tally->capacity) {
        tally->capacity = 2 * tally->count + 1; /* most jobs only ever have one span */
        tally->spans = pz_reallocate(tally->spans, tally->capacity, sizeof(pz_span));
    }
    memmove(&tally->spans[at + 1], &tally->spans[at], (tally->count++ - at) * sizeof(pz_span));
    tally->spans[at] = copy_span(span);
}

static void erase(pz_tally *tally, size_t at) {
    pz_buffer_free(&tally->spans[at].result);
    memmove(&tally->spans[at], &tally->spans[at + 1], (--tally->count - at) * sizeof(pz_span));
}

static pz_status extend(pz_span *span, const pz_job *job, const pz_span *next, pz_error *error) {
    span->count += next->count;
    span->seconds += next->seconds;
    return job->kind->fold(job, &span->result, pz_buffer_bytes(&next->result), error);
}

static pz_status merge(pz_tally *tally, const pz_job *job, const pz_span *span, pz_error *error) {
    size_t after = spans_up_to(tally, span->first);
    if ((after > 0 && end_of(&tally->spans[after - 1]) > span->first) ||
        (after < tally->count && end_of(span) > tally->spans[after].first))
        return PZ_FAIL(error, PZ_FAILED, "units from %" PRIu64 " on were counted twice",
                       span->first);

    if (after > 0 && end_of(&tally->spans[after - 1]) == span->first)
        PZ_TRY(extend(&tally->spans[after - 1], job, span, error));
    else
        insert(tally, after++, span);

    if (after < tally->count && end_of(span) == tally->spans[after].first) {
        PZ_TRY(extend(&tally->spans[after - 1], job, &tally->spans[after], error));
        erase(tally, after);
    }
    return PZ_OK;
}

pz_status pz_tally_add(pz_tally *tally, const pz_job *job, const pz_span *span, pz_error *error) {
    const pz_status status = merge(tally, job, span, error);
    if (status != PZ_OK)
        pz_tally_free(tally);
    return status;
}

uint64_t pz_tally_next_gap(const pz_tally *tally, uint64_t unit) {
    const size_t before = spans_up_to(tally, unit);
    const uint64_t end = before > 0 ? end_of(&tally->spans[before - 1]) : 0;
    return end > unit ? end : unit;
}

uint64_t pz_tally_units(const pz_tally *tally) {
    uint64_t units = 0;
    for (size_t i = 0; i < tally->count; i++)
        units += tally->spans[i].count;
    return units;
}

double pz_tally_seconds(const pz_tally *tally) {
    double seconds = 0;
    for (size_t i = 0; i < tally->count; i++)
        seconds += tally->spans[i].seconds;
    return seconds;
}

double pz_tally_share(const pz_tally *tally, const pz_job *job, uint64_t units) {
    if (tally->count == 0 || units == 0)
        return 0;
    if (!job->kind->share)
        return (double)pz_tally_units(tally) / (double)units;
    double share = 0;
    for (size_t i = 0; i < tally->count; i++) {
        const pz_span *span = &tally->spans[i];
        share += job->kind->share(job, end_of(span)) - job->kind->share(job, span->first);
    }
    return fmin(fmax(share, 0), 1);
}

pz_bytes pz_tally_total(const pz_tally *tally) {
    return tally->count > 0 ? pz_buffer_bytes(&tally->spans[0].result) : (pz_bytes){0};
}

pz_tally pz_tally_copy(const pz_tally *tally) {
    pz_tally copy = {0};
    for (size_t i = 0; i < tally->count; i++)
        insert(&copy, i, &tally->spans[i]);
    return copy;
}

void pz_tally_free(pz_tally *tally) {
    for (size_t i = 0; i < tally->count; i++)
        pz_buffer_free(&tally->spans[i].result);
    free(tally->spans);
    *tally = (pz_tally){0};
}
