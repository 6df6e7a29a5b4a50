/* How a count is cut into units, each found from its number alone.
 *
 * On a small board a unit is a run of divisions of the columns (see count.c), which mostly share
 * their left quadrants. On a large one a single division is too much, in time and in memory, so a
 * unit joins one slice of its tops to one slice of its bottoms. Every unit also takes its part of
 * the search for symmetric solutions.
 *
 * Neighbouring pieces cost about the same and distant ones do not, so the units stride through them
 * by the golden ratio. Then the units done so far are always a fair sample of the rest. */
#include <math.h>

#include "core/queens/count.h"
#include "core/queens/queens.h"
#include "core/queens/sets.h"

typedef struct {
    uint64_t divisions;
    uint64_t run; /* divisions in a unit */
    uint32_t sliced_rows;
} cutting;

static cutting cutting_of(uint32_t n) {
    static const uint8_t sliced_rows[PZ_QUEENS_MAX_COUNT + 1] = {[23] = 1, 2, 3, 5, 6, 8};
    return (cutting){
        .divisions = pz_set_count(n / 2 * 2, n / 2) / (n % 2 || n == 0 ? 1 : 2),
        .run = n <= 19   ? 64
               : n <= 21 ? 16
                         : 1,
        .sliced_rows = sliced_rows[n],
    };
}

uint64_t pz_queens_units(uint32_t n) {
    const cutting cut = cutting_of(n);
    return (cut.divisions + cut.run - 1) / cut.run << 2 * cut.sliced_rows;
}

pz_queens_cost pz_queens_cost_of(uint32_t n, pz_isa isa) {
    static const double slowness[PZ_ISA_COUNT] = {2.5, 2, 1, 0.8};
    const double beyond = n - 18.0;
    return (pz_queens_cost){
        .seconds = slowness[isa] * exp(0.5 + 1.7 * beyond + 0.04 * beyond * fabs(beyond)),
        .unit_memory = UINT64_C(1) << (n < 14   ? 20
                                       : n < 22 ? n + 6
                                                : 28),
    };
}

static uint64_t gcd(uint64_t a, uint64_t b) {
    return b ? gcd(b, a % b) : a;
}

static uint64_t piece_of(uint64_t unit, uint64_t units) {
    const uint64_t golden_fraction = 0x9e3779b97f4a7c15;
    uint64_t stride = (uint64_t)((unsigned __int128)units * golden_fraction >> 64);
    while (gcd(stride, units) != 1)
        stride++;
    return (uint64_t)((unsigned __int128)unit * stride % units);
}

pz_status pz_queens_count_unit(uint32_t n, uint64_t unit, pz_isa isa, const pz_stop *stop,
                               pz_queens_tally *tally, pz_error *error) {
    const uint64_t units = pz_queens_units(n), piece = piece_of(unit, units);
    *tally = (pz_queens_tally){0};
    pz_queens_count_symmetric(n, piece, units, tally);
    if (n < 2) { /* no halves to join, and any placement is symmetric */
        tally->solutions = tally->half_turn;
        return PZ_OK;
    }

    const cutting cut = cutting_of(n);
    const pz_line_set sliced = pz_set_first(cut.sliced_rows);
    pz_queens_counter counter = {
        .n = n,
        .top_slice = {sliced, (pz_line_set)piece & sliced},
        .bottom_slice = {sliced, (pz_line_set)(piece >> cut.sliced_rows) & sliced},
        .joiner = {.kernel = pz_queens_kernel_for(isa), .bits = pz_quadrant_bits(n), .stop = stop},
    };
    const uint32_t half = n / 2;
    const uint64_t first = (piece >> 2 * cut.sliced_rows) * cut.run;
    uint32_t columns = pz_set_ranked(half, first);
    pz_status status = PZ_OK;
    for (uint64_t rank = first; rank < first + cut.run && rank < cut.divisions; rank++) {
        PZ_TRY_OUT(pz_queens_count_division(&counter, columns >> half, columns & pz_set_first(half),
                                            &tally->solutions, error));
        columns = pz_set_next(columns);
    }
out:
    pz_queens_counter_free(&counter);
    return status;
}
