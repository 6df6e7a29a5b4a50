#include "solvers/knights/count/board_family.h"

#include "solvers/knights/count/residues.h"

bool pz_board_family_valid(const pz_board_family *family) {
    const bool narrow = family->width >= 2 && family->width <= PZ_FRONTIER_MAX_WIDTH;
    if (family->reach < 1)
        return false;
    if (family->family_kind == PZ_FAMILY_PLANE)
        return family->reach <= PZ_PLANE_REACH;
    if (family->family_kind == PZ_FAMILY_STRIP)
        return narrow && family->reach <= PZ_STRIP_REACH;
    return narrow && family->width <= family->shortest && family->shortest <= family->longest &&
           family->longest <= PZ_MAX_CELLS / family->width && family->reach <= PZ_MAX_CELLS;
}

bool pz_board_family_answers(const pz_board_family *family, pz_shape shape, uint64_t k) {
    if (k > family->reach || k > pz_knights_maximum(shape.width, shape.length) || !shape.width)
        return false;
    if (family->family_kind == PZ_FAMILY_PLANE)
        return true;
    return shape.width == family->width &&
           (family->family_kind == PZ_FAMILY_STRIP ||
            (shape.length >= family->shortest && shape.length <= family->longest));
}

pz_board_family pz_board_family_for(pz_shape shape, uint32_t k) {
    const pz_board_family families[] = {
        {PZ_FAMILY_BOARDS, shape.width, shape.length, shape.length, k},
        {PZ_FAMILY_STRIP, .width = shape.width, .reach = k},
        {PZ_FAMILY_PLANE, .reach = k},
    };
    const pz_board_family *best = families;
    for (const pz_board_family *next = families + 1; next < families + PZ_COUNT_OF(families);
         next++)
        if (pz_board_family_valid(next) &&
            (!pz_board_family_valid(best) ||
             pz_board_family_price(next) < pz_board_family_price(best)))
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

uint32_t pz_board_family_passes(const pz_board_family *family,
                                pz_pass passes[PZ_FRONTIER_MAX_WIDTH]) {
    if (family->family_kind == PZ_FAMILY_PLANE)
        return plane_passes(family->reach, passes);
    if (family->family_kind == PZ_FAMILY_STRIP)
        passes[0] = (pz_pass){family->width, 1, pz_longest_chain(family->reach), family->reach};
    else
        passes[0] = (pz_pass){family->width, family->shortest, family->longest, family->reach};
    return 1;
}

pz_board_family_cost pz_board_family_measure(const pz_board_family *family, pz_isa isa) {
    pz_pass passes[PZ_FRONTIER_MAX_WIDTH];
    const uint32_t count = pz_board_family_passes(family, passes);
    pz_board_family_cost cost = {0};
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

pz_status pz_board_family_open(pz_board_family_tables *tables, const pz_board_family *family,
                               const pz_stop *stop, pz_error *error) {
    *tables = (pz_board_family_tables){0};
    tables->count = pz_board_family_passes(family, tables->passes);
    pz_status status = PZ_OK;
    for (uint32_t i = 0; i < tables->count && status == PZ_OK; i++)
        status = pz_frontier_build(&tables->frontiers[i], tables->passes[i].width, stop, error);
    if (status != PZ_OK)
        pz_board_family_close(tables);
    return status;
}

void pz_board_family_close(pz_board_family_tables *tables) {
    for (uint32_t i = 0; i < tables->count; i++)
        pz_frontier_free(&tables->frontiers[i]);
}

pz_status pz_board_family_run(const pz_board_family_tables *tables, uint32_t prime_number,
                              pz_isa isa, const pz_stop *stop, pz_progress *progress,
                              uint32_t *residues, pz_error *error) {
    const uint32_t prime = pz_prime(prime_number);
    if (tables->count > 1) /* it would start again with each pass */
        progress = NULL;
    for (uint32_t i = 0; i < tables->count; i++) {
        const pz_pass *pass = &tables->passes[i];
        PZ_TRY(
            pz_pass_run(pass, &tables->frontiers[i], prime, isa, stop, progress, residues, error));
        residues += pz_pass_counts(pass);
    }
    return PZ_OK;
}
