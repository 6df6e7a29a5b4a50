/* Counting one tile of the solutions; the tiles of a board add up to its count. */
#pragma once

#include "base/isa.h"
#include "solvers/queens/quadrant.h"

/* The halves in which, of the `rows` nearest the middle, just the rows `left` have their queens on
 * the left. With no rows it is all of them. */
typedef struct {
    pz_line_set rows, left;
} pz_queens_slice;

/* The sets of columns of each size are dealt out in turn into `hands`. A tile is the solutions
 * whose top half has its left columns from one hand and its right columns from another, and whose
 * halves are in two slices. So a tile has a little of every kind of work, and uses each quadrant
 * that it fills many times. */
typedef struct {
    uint32_t n; /* at least 2 */
    uint32_t hands, left_hand, right_hand;
    pz_queens_slice slices[2]; /* top, bottom */
} pz_queens_tile;

/* The units of a count (units.c) have each of its tiles once. */
pz_queens_tile pz_queens_tile_of(uint32_t n, uint64_t unit);

/* Sets `*solutions` to the tile's solutions, each weighted by the images that it stands for. */
pz_status pz_queens_count_tile(const pz_queens_tile *tile, pz_isa isa, const pz_stop *stop,
                               uint64_t *solutions, pz_error *error);
