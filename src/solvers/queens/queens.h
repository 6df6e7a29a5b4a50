/* The queens solvers as the program uses them: stoppable, and with the count cut into units. */
#pragma once

#include <puzzledb/queens.h>

#include "base/isa.h"
#include "base/stop.h"

/* Here n is within the limits of <puzzledb/queens.h>. */

pz_status pz_queens_find_first(uint32_t n, const pz_stop *stop, pz_queens_solution *first,
                               pz_error *error);

/* Replaces a valid solution by the next in order; `exists` is false after the last. */
void pz_queens_find_next(uint32_t n, pz_queens_solution *solution);

/* What a unit finds. The sums over all the units of an n fit in 64 bits. */
typedef struct {
    uint64_t solutions;
    uint64_t half_turn;    /* those that a half turn of the board leaves as they are */
    uint64_t quarter_turn; /* those that a quarter turn does */
} pz_queens_sums;

/* Any long run of units costs about the same as any other. */
uint64_t pz_queens_units(uint32_t n);
pz_status pz_queens_count_unit(uint32_t n, uint64_t unit, pz_isa isa, const pz_stop *stop,
                               pz_queens_sums *sums, pz_error *error);

typedef struct {
    double seconds;       /* of processor time for all the units, roughly */
    uint64_t unit_memory; /* bytes that a unit stays within */
} pz_queens_cost;

pz_queens_cost pz_queens_cost_of(uint32_t n, pz_isa isa);

/* The counts that the sum of all the units gives. False if no board could have that sum. */
bool pz_queens_counts_of(uint32_t n, const pz_queens_sums *total, pz_queens_counts *counts);

/* Adds to `sums` the symmetric solutions in one of `parts` parts of their search. */
void pz_queens_count_symmetric(uint32_t n, uint64_t part, uint64_t parts, pz_queens_sums *sums);

/* Plain backtracking, which shares nothing with the solvers above. */
pz_status pz_queens_reference_first(uint32_t n, const pz_stop *stop, pz_queens_solution *first,
                                    pz_error *error);
pz_status pz_queens_reference_count(uint32_t n, const pz_stop *stop, pz_queens_counts *counts,
                                    pz_error *error);
