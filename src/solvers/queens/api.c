/* The public functions of <puzzledb/queens.h>. */
#include <inttypes.h>
#include <stddef.h>

#include "solvers/queens/queens.h"

pz_status pz_queens_first(uint32_t n, pz_queens_solution *first, pz_error *error) {
    PZ_REQUIRE_ARGUMENT(first, error);
    if (n > PZ_QUEENS_MOST_FOR_FIRST)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "n=%" PRIu32 " is past the limit of %d for a first queens solution", n,
                       PZ_QUEENS_MOST_FOR_FIRST);
    return pz_queens_find_first(n, NULL, first, error);
}

pz_status pz_queens_count(uint32_t n, pz_queens_counts *counts, pz_error *error) {
    PZ_REQUIRE_ARGUMENT(counts, error);
    if (n > PZ_QUEENS_MOST_FOR_COUNT)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "n=%" PRIu32 " is past the limit of %d for a queens count", n,
                       PZ_QUEENS_MOST_FOR_COUNT);
    pz_isa isa;
    PZ_TRY(pz_isa_choose(&isa, error));
    pz_queens_sums total = {0};
    for (uint64_t unit = 0, units = pz_queens_units(n); unit < units; unit++) {
        pz_queens_sums sums;
        PZ_TRY(pz_queens_count_unit(n, unit, isa, NULL, &sums, error));
        total.solutions += sums.solutions;
        total.half_turn += sums.half_turn;
        total.quarter_turn += sums.quarter_turn;
    }
    if (!pz_queens_counts_of(n, &total, counts))
        return PZ_FAIL(error, PZ_FAILED, "the count for n=%" PRIu32 " fails its own check", n);
    return PZ_OK;
}
