/* The rules of the tour, on bitboards: sets of squares as 64-bit words. */
#pragma once

#include <stdbool.h>

#include <puzzledb/tour.h>

#include "base/error.h"
#include "base/random.h"

typedef uint64_t pz_squares;

#define PZ_RANK_1 UINT64_C(0x0101010101010101)
#define PZ_RANK_8 (PZ_RANK_1 << 7)

static inline pz_squares pz_square_set(uint32_t square) {
    return UINT64_C(1) << square;
}

static inline uint32_t pz_first_square(pz_squares squares) {
    return (uint32_t)__builtin_ctzll(squares);
}

static inline uint32_t pz_take_square(pz_squares *squares) {
    const uint32_t square = pz_first_square(*squares);
    *squares &= *squares - 1;
    return square;
}

/* Written out, since on baseline x86-64 the builtin is a call. Compilers recognise the idiom. */
static inline uint32_t pz_square_count(pz_squares squares) {
    squares -= squares >> 1 & 0x5555555555555555;
    squares = (squares & 0x3333333333333333) + (squares >> 2 & 0x3333333333333333);
    return (uint32_t)(((squares + (squares >> 4)) & 0x0f0f0f0f0f0f0f0f) * PZ_RANK_1 >> 56);
}

/* One of the bits of a set that is not empty, each as likely. */
static inline uint32_t pz_random_member(pz_random *random, uint64_t set) {
    for (uint32_t skip = pz_random_below(random, pz_square_count(set)); skip > 0; skip--)
        pz_take_square(&set);
    return pz_first_square(set);
}

/* These squares and their neighbours. */
static inline pz_squares pz_around(pz_squares squares) {
    squares |= (squares & ~PZ_RANK_8) << 1 | (squares & ~PZ_RANK_1) >> 1;
    return squares | squares << 8 | squares >> 8;
}

/* Where the queen may stand. Her own start is among them. */
static inline pz_squares pz_tour_empty(const pz_tour_board *board) {
    return ~(board->knights | board->pawns | pz_square_set(board->bishop));
}

/* The squares that the queen can reach. Any move can be made a step at a time, so this is a flood
 * fill. */
pz_squares pz_tour_region(const pz_tour_board *board);

/* The knights, and the bishop, that she cannot get beside. There is a tour if there are none. */
static inline pz_squares pz_tour_out_of_reach(const pz_tour_board *board, pz_squares region) {
    return (board->knights | pz_square_set(board->bishop)) & ~pz_around(region);
}

/* Fails with PZ_BAD_INPUT unless the board is well formed and within the limit. */
pz_status pz_tour_validate(const pz_tour_board *board, pz_error *error);

/* Uniform over the boards with these numbers of knights and pawns, at most 62 in all. `generate`
 * promises the same boards for a seed in every version, so the way that it draws must not
 * change. */
pz_tour_board pz_tour_random_board(pz_random *random, uint32_t knights, uint32_t pawns);
