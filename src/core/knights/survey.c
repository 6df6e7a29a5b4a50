#include "core/knights/survey.h"

#include "core/knights/residues.h"

bool pz_survey_valid(const pz_survey *survey) {
    const bool narrow = survey->width >= 2 && survey->width <= PZ_FRONTIER_WIDEST;
    if (survey->reach < 1)
        return false;
    if (survey->family == PZ_SURVEY_PLANE)
        return survey->reach <= PZ_PLANE_REACH;
    if (survey->family == PZ_SURVEY_STRIP)
        return narrow && survey->reach <= PZ_STRIP_REACH;
    return narrow && survey->width <= survey->shortest && survey->shortest <= survey->longest &&
           survey->longest <= PZ_MOST_CELLS / survey->width && survey->reach <= PZ_MOST_CELLS;
}

bool pz_survey_answers(const pz_survey *survey, pz_shape shape, uint64_t k) {
    if (k > survey->reach || k > pz_knights_maximum(shape.width, shape.length) || !shape.width)
        return false;
    if (survey->family == PZ_SURVEY_PLANE)
        return true;
    return shape.width == survey->width &&
           (survey->family == PZ_SURVEY_STRIP ||
            (shape.length >= survey->shortest && shape.length <= survey->longest));
}

pz_survey pz_survey_for(pz_shape shape, uint32_t k) {
    const pz_survey surveys[] = {
        {PZ_SURVEY_BOARDS, shape.width, shape.length, shape.length, k},
        {PZ_SURVEY_STRIP, .width = shape.width, .reach = k},
        {PZ_SURVEY_PLANE, .reach = k},
    };
    const pz_survey *best = surveys;
    for (const pz_survey *next = surveys + 1; next < surveys + PZ_COUNT_OF(surveys); next++)
        if (pz_survey_valid(next) &&
            (!pz_survey_valid(best) || pz_survey_price(next) < pz_survey_price(best)))
            best = next;
    return *best;
}

/* Each attack in a chain adds at most three to the rows and columns that it spans together, so a
 * plane needs only the boards whose sides add up to 3K - 1 (see extrapolate.c). */
static uint32_t plane_passes(uint32_t reach, pz_pass *passes) {
    const uint32_t sides = 3 * reach - 1, chain = pz_longest_chain(reach);
    for (uint32_t width = 1; width <= sides / 2; width++) {
        const uint32_t longest = sides - width < chain ? sides - width : chain;
        passes[width - 1] = (pz_pass){width, width, longest, reach};
    }
    return sides / 2;
}

uint32_t pz_survey_passes(const pz_survey *survey, pz_pass passes[PZ_FRONTIER_WIDEST]) {
    if (survey->family == PZ_SURVEY_PLANE)
        return plane_passes(survey->reach, passes);
    if (survey->family == PZ_SURVEY_STRIP)
        passes[0] = (pz_pass){survey->width, 1, pz_longest_chain(survey->reach), survey->reach};
    else
        passes[0] = (pz_pass){survey->width, survey->shortest, survey->longest, survey->reach};
    return 1;
}

pz_survey_cost pz_survey_measure(const pz_survey *survey, pz_isa isa) {
    pz_pass passes[PZ_FRONTIER_WIDEST];
    const uint32_t count = pz_survey_passes(survey, passes);
    pz_survey_cost cost = {0};
    double run_seconds = 0;
    for (const pz_pass *pass = passes; pass < passes + count; pass++) {
        const uint64_t bytes = pz_pass_bytes(pass);
        cost.run_bytes = bytes > cost.run_bytes ? bytes : cost.run_bytes;
        cost.residues += pz_pass_counts(pass);
        cost.table_bytes += pz_frontier_bytes(pass->width);
        cost.seconds += pz_frontier_seconds(pass->width);
        run_seconds += pz_pass_seconds(pass, isa);
        const uint32_t bits = pz_count_bits(pass->width, pass->longest, pass->reach);
        cost.primes = pz_primes_needed(bits) > cost.primes ? pz_primes_needed(bits) : cost.primes;
    }
    cost.seconds += cost.primes * run_seconds;
    return cost;
}

pz_status pz_survey_open(pz_survey_tables *tables, const pz_survey *survey, const pz_stop *stop,
                         pz_error *error) {
    *tables = (pz_survey_tables){0};
    tables->count = pz_survey_passes(survey, tables->passes);
    pz_status status = PZ_OK;
    for (uint32_t i = 0; i < tables->count && status == PZ_OK; i++)
        status = pz_frontier_build(&tables->frontiers[i], tables->passes[i].width, stop, error);
    if (status != PZ_OK)
        pz_survey_close(tables);
    return status;
}

void pz_survey_close(pz_survey_tables *tables) {
    for (uint32_t i = 0; i < tables->count; i++)
        pz_frontier_free(&tables->frontiers[i]);
}

pz_status pz_survey_run(const pz_survey_tables *tables, uint32_t prime_number, pz_isa isa,
                        const pz_stop *stop, uint32_t *residues, pz_error *error) {
    const uint32_t prime = pz_prime(prime_number);
    for (uint32_t i = 0; i < tables->count; i++) {
        const pz_pass *pass = &tables->passes[i];
        PZ_TRY(pz_pass_run(pass, &tables->frontiers[i], prime, isa, stop, residues, error));
        residues += pz_pass_counts(pass);
    }
    return PZ_OK;
}
