#include "solvers/knights/count/board_family.h"

#include "solvers/knights/count/residues.h"

bool pz_census_valid(const pz_census *census) {
    const bool narrow = census->width >= 2 && census->width <= PZ_FRONTIER_WIDEST;
    if (census->reach < 1)
        return false;
    if (census->family == PZ_CENSUS_PLANE)
        return census->reach <= PZ_PLANE_REACH;
    if (census->family == PZ_CENSUS_STRIP)
        return narrow && census->reach <= PZ_STRIP_REACH;
    return narrow && census->width <= census->shortest && census->shortest <= census->longest &&
           census->longest <= PZ_MOST_CELLS / census->width && census->reach <= PZ_MOST_CELLS;
}

bool pz_census_answers(const pz_census *census, pz_shape shape, uint64_t k) {
    if (k > census->reach || k > pz_knights_maximum(shape.width, shape.length) || !shape.width)
        return false;
    if (census->family == PZ_CENSUS_PLANE)
        return true;
    return shape.width == census->width &&
           (census->family == PZ_CENSUS_STRIP ||
            (shape.length >= census->shortest && shape.length <= census->longest));
}

pz_census pz_census_for(pz_shape shape, uint32_t k) {
    const pz_census censuses[] = {
        {PZ_CENSUS_BOARDS, shape.width, shape.length, shape.length, k},
        {PZ_CENSUS_STRIP, .width = shape.width, .reach = k},
        {PZ_CENSUS_PLANE, .reach = k},
    };
    const pz_census *best = censuses;
    for (const pz_census *next = censuses + 1; next < censuses + PZ_COUNT_OF(censuses); next++)
        if (pz_census_valid(next) &&
            (!pz_census_valid(best) || pz_census_price(next) < pz_census_price(best)))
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

uint32_t pz_census_passes(const pz_census *census, pz_pass passes[PZ_FRONTIER_WIDEST]) {
    if (census->family == PZ_CENSUS_PLANE)
        return plane_passes(census->reach, passes);
    if (census->family == PZ_CENSUS_STRIP)
        passes[0] = (pz_pass){census->width, 1, pz_longest_chain(census->reach), census->reach};
    else
        passes[0] = (pz_pass){census->width, census->shortest, census->longest, census->reach};
    return 1;
}

pz_census_cost pz_census_measure(const pz_census *census, pz_isa isa) {
    pz_pass passes[PZ_FRONTIER_WIDEST];
    const uint32_t count = pz_census_passes(census, passes);
    pz_census_cost cost = {0};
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

pz_status pz_census_open(pz_census_tables *tables, const pz_census *census, const pz_stop *stop,
                         pz_error *error) {
    *tables = (pz_census_tables){0};
    tables->count = pz_census_passes(census, tables->passes);
    pz_status status = PZ_OK;
    for (uint32_t i = 0; i < tables->count && status == PZ_OK; i++)
        status = pz_frontier_build(&tables->frontiers[i], tables->passes[i].width, stop, error);
    if (status != PZ_OK)
        pz_census_close(tables);
    return status;
}

void pz_census_close(pz_census_tables *tables) {
    for (uint32_t i = 0; i < tables->count; i++)
        pz_frontier_free(&tables->frontiers[i]);
}

pz_status pz_census_run(const pz_census_tables *tables, uint32_t prime_number, pz_isa isa,
                        const pz_stop *stop, pz_gauge *gauge, uint32_t *residues, pz_error *error) {
    const uint32_t prime = pz_prime(prime_number);
    if (tables->count > 1) /* it would start again with each pass */
        gauge = NULL;
    for (uint32_t i = 0; i < tables->count; i++) {
        const pz_pass *pass = &tables->passes[i];
        PZ_TRY(pz_pass_run(pass, &tables->frontiers[i], prime, isa, stop, gauge, residues, error));
        residues += pz_pass_counts(pass);
    }
    return PZ_OK;
}
