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
    pz_queens_wide_counts wide;
    PZ_TRY(pz_queens_count_all(n, isa, NULL, &wide, error));
    if (wide.solutions > UINT64_MAX)
        return PZ_FAIL(error, PZ_FAILED, "the count for n=%" PRIu32 " exceeds 64 bits", n);
    *counts = (pz_queens_counts){(uint64_t)wide.solutions, (uint64_t)wide.distinct};
    return PZ_OK;
}
