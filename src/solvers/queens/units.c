/* How a count is cut into units, each found from its number alone.
 *
 * A unit is a tile (see count.h) and a part of the search for symmetric solutions. On a small board
 * a tile has hundreds of divisions of the columns. On a large one a single division is too much, in
 * time and in memory, so a tile joins one slice of its tops to one slice of its bottoms.
 *
 * Neighbouring tiles cost about the same and distant ones do not, so the units stride through them
 * by the golden ratio. Then the units done so far are always a fair sample of the rest. */
#include <assert.h>
#include <math.h>

#include "solvers/queens/count.h"
#include "solvers/queens/queens.h"
#include "solvers/queens/sets.h"

typedef struct {
    uint32_t hands;
    uint32_t sliced_rows;
} cutting;

/* Part of what a unit's number means: a change here needs a new version of the job's kind. */
static cutting cutting_of(uint32_t n) {
    static const cutting cuttings[PZ_QUEENS_MOST_FOR_COUNT + 1] = {
        [16] = {4, 0},    [17] = {4, 0},    [18] = {8, 0},    [19] = {12, 0},  [20] = {32, 0},
        [21] = {64, 0},   [22] = {231, 0},  [23] = {462, 0},  [24] = {924, 1}, [25] = {924, 3},
        [26] = {1716, 5}, [27] = {1716, 6}, [28] = {3432, 8},
    };
    return n < 16 ? (cutting){2, 0} : cuttings[n];
}

uint64_t pz_queens_units(uint32_t n) {
    const cutting cut = cutting_of(n);
    return (uint64_t)cut.hands * cut.hands << 2 * cut.sliced_rows;
}

/* Fitted to samples of units on the AVX2 and portable kernels. The others go by their width. */
pz_queens_cost pz_queens_cost_of(uint32_t n, pz_isa isa) {
    static const double slowness[PZ_ISA_COUNT] = {
        [PZ_ISA_SCALAR] = 2.1, [PZ_ISA_NEON] = 1.8, [PZ_ISA_AVX2] = 1, [PZ_ISA_AVX512] = 0.8};
    const double past_18 = fmax(n, 6) - 18;
    return (pz_queens_cost){
        .seconds = slowness[isa] * exp(0.1 + 1.7 * past_18 + 0.07 * past_18 * past_18),
        .unit_memory = n < 24 ? UINT64_C(1) << (n < 16 ? 20 : n + 4) : 192 << 20,
    };
}

static uint64_t gcd(uint64_t a, uint64_t b) {
    return b ? gcd(b, a % b) : a;
}

/* A bijection, since the stride has no factor in common with the number of units. */
static uint64_t scatter(uint64_t unit, uint64_t units) {
    assert(units > 0);
    const uint64_t golden_fraction = 0x9e3779b97f4a7c15;
    uint64_t stride = (uint64_t)((unsigned __int128)units * golden_fraction >> 64);
    while (gcd(stride, units) != 1)
        stride++;
    return (uint64_t)((unsigned __int128)unit * stride % units);
}

pz_queens_tile pz_queens_tile_of(uint32_t n, uint64_t unit) {
    const uint64_t number = scatter(unit, pz_queens_units(n));
    const cutting cut = cutting_of(n);
    const pz_line_set rows = pz_set_first(cut.sliced_rows);
    const uint64_t hands = number >> 2 * cut.sliced_rows;
    return (pz_queens_tile){
        .n = n,
        .hands = cut.hands,
        .left_hand = (uint32_t)(hands / cut.hands),
        .right_hand = (uint32_t)(hands % cut.hands),
        .slices = {{rows, (pz_line_set)number & rows},
                   {rows, (pz_line_set)(number >> cut.sliced_rows) & rows}},
    };
}

pz_status pz_queens_count_unit(uint32_t n, uint64_t unit, pz_isa isa, const pz_stop *stop,
                               pz_queens_sums *sums, pz_error *error) {
    const uint64_t units = pz_queens_units(n);
    *sums = (pz_queens_sums){0};
    pz_queens_count_symmetric(n, unit, units, sums);
    if (n < 2) { /* there are no halves, and the one placement is symmetric */
        sums->solutions = sums->half_turn;
        return PZ_OK;
    }
    const pz_queens_tile tile = pz_queens_tile_of(n, unit);
    return pz_queens_count_tile(&tile, isa, stop, &sums->solutions, error);
}
