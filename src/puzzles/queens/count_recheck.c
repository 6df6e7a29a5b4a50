/* The second check of a stored count that is too large for the reference solver.
 *
 * The count's total keeps samples of what its run computed (see count_total.h). The reference
 * repeats the sampled terms, which checks that run's kernels and machines by another method. A few
 * of the sampled units are also repeated whole, which checks what they added to the sum. */
#include <inttypes.h>
#include <math.h>

#include "base/quantity.h"
#include "base/random.h"
#include "puzzles/queens/count_total.h"
#include "puzzles/queens/queens.h"

enum {
    MAX_N_TO_RECOUNT = 20, /* a count with no samples is repeated whole, in seconds */
    REPEATED_UNITS = 3,
};

/* The reference's time for one term, fitted from n = 20 to 30. */
static double term_seconds(uint32_t n) {
    return 2e-4 * pow(2, n - 20.0);
}

static pz_status check_time(const pz_recheck_request *request, double seconds, pz_error *error) {
    if (seconds <= request->seconds)
        return PZ_OK;
    return PZ_FAIL(error, PZ_STOPPED, "needs about %s", pz_format_duration(seconds).text);
}

static pz_status conclude(pz_check *check, pz_check_outcome outcome) {
    check->outcome = outcome;
    return PZ_OK;
}

#define CONCLUDE(check, outcome, ...)                                                              \
    (pz_error_set(&(check)->note, __VA_ARGS__), conclude(check, outcome))

static bool is_count(const char *text, pz_queens_wide count) {
    pz_queens_wide value;
    return text && pz_queens_count_from_text(text, &value) && value == count;
}

static pz_status recount(const pz_recheck_request *request, pz_isa isa, pz_check *check,
                         pz_error *error) {
    const pz_record *record = request->records[0];
    const uint32_t n = record->key.n;
    if (n > MAX_N_TO_RECOUNT)
        return CONCLUDE(check, PZ_CHECK_NOT_MADE, "its job kept no sample of its work");
    const pz_queens_cost cost = pz_queens_cost_of(n, isa);
    if (cost.unit_memory > request->memory)
        return CONCLUDE(check, PZ_CHECK_NOT_MADE, "needs %s of memory",
                        pz_format_size((double)cost.unit_memory).text);
    PZ_TRY(check_time(request, cost.seconds, error));
    pz_queens_wide_counts counts;
    PZ_TRY(pz_queens_count_all(n, isa, request->stop, &counts, error));
    if (is_count(record->result.solutions, counts.solutions) &&
        is_count(record->result.distinct, counts.distinct))
        return CONCLUDE(check, PZ_CHECK_PASSED, "the whole count, repeated by the colour split");
    return CONCLUDE(check, PZ_CHECK_DISAGREES,
                    "counting again gives %" PRIu64 " solutions, of which %" PRIu64 " are distinct",
                    (uint64_t)counts.solutions, (uint64_t)counts.distinct);
}

static bool has_the_expected_samples(uint32_t n, const pz_queens_total *total) {
    pz_queens_wide rest = total->sums.solutions;
    for (size_t i = 0; i < total->sample_count; i++) {
        const pz_queens_sample *sample = &total->samples[i];
        if (sample->unit >= pz_queens_units(n) || !pz_queens_is_sampled(n, sample->unit) ||
            (i > 0 && sample->unit <= sample[-1].unit) ||
            __builtin_sub_overflow(rest, sample->solutions, &rest))
            return false;
    }
    return total->sample_count > 0;
}

static pz_status check_samples(const pz_recheck_request *request, const pz_queens_total *total,
                               pz_isa isa, pz_check *check, pz_error *error) {
    const uint32_t n = request->records[0]->key.n;
    if (!has_the_expected_samples(n, total))
        return CONCLUDE(check, PZ_CHECK_DISAGREES, "the samples are not those of this count");
    const pz_queens_cost cost = pz_queens_cost_of(n, isa);
    const uint64_t units = pz_queens_units(n);
    PZ_TRY(check_time(request,
                      (double)total->sample_count * term_seconds(n) +
                          REPEATED_UNITS * cost.seconds / (double)units,
                      error));

    const pz_queens_sample *with_term[PZ_QUEENS_MAX_SAMPLES];
    uint32_t terms = 0, repeated = 0;
    for (size_t i = 0; i < total->sample_count; i++) {
        const pz_queens_sample *sample = &total->samples[i];
        pz_queens_term term = sample->term;
        if (term.rows == 0)
            continue;
        with_term[terms++] = sample;
        PZ_TRY(pz_queens_reference_colour(n, 0, term.rows, term.columns, request->stop, &term.dark,
                                          error));
        PZ_TRY(pz_queens_reference_colour(n, 1, ~term.rows, ~term.columns, request->stop,
                                          &term.light, error));
        if (term.dark != sample->term.dark || term.light != sample->term.light)
            return CONCLUDE(check, PZ_CHECK_DISAGREES,
                            "unit %" PRIu64 " had %" PRIu64 " * %" PRIu64
                            " for a sampled term, but the reference finds %" PRIu64 " * %" PRIu64,
                            sample->unit, sample->term.dark, sample->term.light, term.dark,
                            term.light);
    }
    if (terms == 0)
        return CONCLUDE(check, PZ_CHECK_NOT_MADE, "its job kept no sample of its work");

    pz_random random = {request->seed};
    const uint32_t first = pz_random_below(&random, terms);
    for (; repeated < REPEATED_UNITS && repeated < terms && cost.unit_memory <= request->memory;
         repeated++) {
        const pz_queens_sample *sample = with_term[(first + repeated) % terms];
        pz_queens_sums sums;
        pz_queens_term term;
        PZ_TRY(pz_queens_count_unit(n, sample->unit, isa, request->stop, &sums, &term, error));
        if (sums.solutions != sample->solutions)
            return CONCLUDE(check, PZ_CHECK_DISAGREES,
                            "unit %" PRIu64 " gives another result when it is repeated",
                            sample->unit);
    }
    return CONCLUDE(check, PZ_CHECK_PASSED,
                    "a sample of its run: %" PRIu32
                    " terms against the plain reference, and %" PRIu32 " of %" PRIu64
                    " units repeated",
                    terms, repeated, units);
}

pz_status pz_queens_recheck(const pz_recheck_request *request, pz_check *checks, pz_error *error) {
    pz_isa isa;
    PZ_TRY(pz_isa_choose(&isa, error));
    pz_queens_total total = {0};
    if (request->total.size > 0)
        PZ_TRY(pz_queens_total_add(&total, request->total, error));
    /* A queens case is only its n, so each record is checked as if it came alone. */
    for (size_t i = 0; i < request->count; i++) {
        pz_recheck_request one = *request;
        one.records += i;
        PZ_TRY(pz_queens_validate(&one.records[0]->key, PZ_WANT_COUNT, error));
        PZ_TRY(total.units > 0 ? check_samples(&one, &total, isa, &checks[i], error)
                               : recount(&one, isa, &checks[i], error));
    }
    return PZ_OK;
}
