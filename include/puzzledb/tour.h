/* The traveling queen: visit every knight, then the bishop, in the fewest moves. */
#ifndef PUZZLEDB_TOUR_H
#define PUZZLEDB_TOUR_H

#include <stdint.h>

#include <puzzledb/error.h>

/* A square is file * 8 + rank, both from 0, so that a1 < a2 < ... < h8. A set of squares has bit
 * (1 << square) for each. */
typedef struct {
    uint64_t knights, pawns;
    uint8_t queen, bishop;
} pz_tour_board;

#endif
