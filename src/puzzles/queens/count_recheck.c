/* The second check of a stored count that is too large for the reference solver.
 *
 * The count's total keeps samples of what its run computed (see count_total.h). The reference
 * repeats the sampled terms, which checks that run's kernels and machines by another method. Then
 * the whole count is repeated if it is small, and otherwise a few of the sampled units, which
 * checks what they added to the sum. */
#include <inttypes.h>
#include <math.h>

#include "base/quantity.h"
#include "base/random.h"
#include "puzzles/queens/count_total.h"
#include "puzzles/queens/queens.h"

enum {
    MAX_N_TO_RECOUNT = 20, /* these take seconds */
    REPEATED_UNITS = 3,
};

/* The reference's time for one term, fitted from n = 20 to 30. */
static double term_seconds(uint32_t n) {
    return 2e-4 * pow(2, n - 20.0);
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

/* The check of one record. Each step below concludes `check` only if it finds a fault. */
typedef struct {
    const pz_recheck_request *request;
    const pz_record *record;
    pz_isa isa;
    pz_check *check;
    const pz_queens_sample *samples[PZ_QUEENS_MAX_SAMPLES]; /* those that have a term */
    uint32_t sample_count;
} checker;

static pz_status repeat_terms(const checker *c, pz_error *error) {
    const uint32_t n = c->record->key.n;
    const pz_stop *stop = c->request->stop;
    for (uint32_t i = 0; i < c->sample_count; i++) {
        const pz_queens_term *term = &c->samples[i]->term;
        uint64_t dark, light;
        PZ_TRY(pz_queens_reference_colour(n, 0, term->rows, term->columns, stop, &dark, error));
        PZ_TRY(pz_queens_reference_colour(n, 1, ~term->rows, ~term->columns, stop, &light, error));
        if (dark != term->dark || light != term->light)
            return CONCLUDE(c->check, PZ_CHECK_DISAGREES,
                            "unit %" PRIu64 " had %" PRIu64 " * %" PRIu64
                            " for a sampled term, but the reference finds %" PRIu64 " * %" PRIu64,
                            c->samples[i]->unit, term->dark, term->light, dark, light);
    }
    return PZ_OK;
}

static pz_status repeat_units(const checker *c, uint32_t count, pz_error *error) {
    pz_random random = {c->request->seed};
    const uint32_t first = pz_random_below(&random, c->sample_count);
    for (uint32_t i = 0; i < count; i++) {
        const pz_queens_sample *sample = c->samples[(first + i) % c->sample_count];
        pz_queens_sums sums;
        pz_queens_term unused;
        PZ_TRY(pz_queens_count_unit(c->record->key.n, sample->unit, c->isa, c->request->stop, &sums,
                                    &unused, error));
        if (sums.solutions != sample->solutions)
            return CONCLUDE(c->check, PZ_CHECK_DISAGREES,
                            "unit %" PRIu64 " gives another result when it is repeated",
                            sample->unit);
    }
    return PZ_OK;
}

static pz_status repeat_count(const checker *c, pz_error *error) {
    pz_queens_wide_counts counts;
    PZ_TRY(pz_queens_count_all(c->record->key.n, c->isa, c->request->stop, &counts, error));
    if (is_count(c->record->result.solutions, counts.solutions) &&
        is_count(c->record->result.distinct, counts.distinct))
        return PZ_OK;
    return CONCLUDE(c->check, PZ_CHECK_DISAGREES,
                    "counting again gives %" PRIu64 " solutions, of which %" PRIu64 " are distinct",
                    (uint64_t)counts.solutions, (uint64_t)counts.distinct);
}

static pz_status check_count(checker *c, const pz_queens_total *total, pz_error *error) {
    const uint32_t n = c->record->key.n;
    if (total->units > 0 && !has_the_expected_samples(n, total))
        return CONCLUDE(c->check, PZ_CHECK_DISAGREES, "the samples are not those of this count");
    for (size_t i = 0; i < total->sample_count; i++)
        if (total->samples[i].term.rows != 0)
            c->samples[c->sample_count++] = &total->samples[i];

    const pz_queens_cost cost = pz_queens_cost_of(n, c->isa);
    const bool fits = cost.unit_memory <= c->request->memory, whole = n <= MAX_N_TO_RECOUNT;
    if (c->sample_count == 0 && !whole)
        return CONCLUDE(c->check, PZ_CHECK_NOT_MADE, "its job kept no sample of its work");
    if (c->sample_count == 0 && !fits)
        return CONCLUDE(c->check, PZ_CHECK_NOT_MADE, "needs %s of memory",
                        pz_format_size((double)cost.unit_memory).text);
    const uint64_t units = pz_queens_units(n);
    const uint32_t few = c->sample_count < REPEATED_UNITS ? c->sample_count : REPEATED_UNITS;
    const uint64_t repeated = !fits ? 0 : whole ? units : few;
    const double seconds =
        c->sample_count * term_seconds(n) + cost.seconds * (double)repeated / (double)units;
    if (seconds > c->request->seconds)
        return PZ_FAIL(error, PZ_STOPPED, "needs about %s", pz_format_duration(seconds).text);

    PZ_TRY(repeat_terms(c, error));
    if (fits && c->check->outcome != PZ_CHECK_DISAGREES)
        PZ_TRY(whole ? repeat_count(c, error) : repeat_units(c, few, error));
    if (c->check->outcome == PZ_CHECK_DISAGREES)
        return PZ_OK;
    if (c->sample_count == 0)
        return CONCLUDE(c->check, PZ_CHECK_PASSED, "the whole count, repeated by the colour split");
    return CONCLUDE(c->check, PZ_CHECK_PASSED,
                    "a sample of its run: %" PRIu32
                    " terms against the plain reference, and %" PRIu64 " of %" PRIu64
                    " units repeated",
                    c->sample_count, repeated, units);
}

pz_status pz_queens_recheck(const pz_recheck_request *request, pz_check *checks, pz_error *error) {
    pz_isa isa;
    PZ_TRY(pz_isa_choose(&isa, error));
    pz_queens_total total = {0};
    if (request->total.size > 0)
        PZ_TRY(pz_queens_total_add(&total, request->total, error));
    for (size_t i = 0; i < request->count; i++) {
        checks[i] = (pz_check){.outcome = PZ_CHECK_NOT_MADE};
        checker c = {request, request->records[i], isa, .check = &checks[i]};
        PZ_TRY(pz_queens_validate(&c.record->key, PZ_WANT_COUNT, error));
        PZ_TRY(check_count(&c, &total, error));
    }
    return PZ_OK;
}
