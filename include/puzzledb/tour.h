/* The traveling queen: visit every knight, then the bishop, in the fewest moves.
 *
 * She moves as in chess, never over or onto a piece, and visits a piece by stopping beside it. Her
 * start counts as a stop, and is an empty square once she has left it. */
#ifndef PUZZLEDB_TOUR_H
#define PUZZLEDB_TOUR_H

#include <stdint.h>

#include <puzzledb/error.h>

enum { PZ_TOUR_MOST_KNIGHTS = 20 };

/* A square is file * 8 + rank, both from 0, so that a1 < a2 < ... < h8. A set of squares has bit
 * (1 << square) for each. */
typedef struct {
    uint64_t knights, pawns;
    uint8_t queen, bishop;
} pz_tour_board;

#endif
