/* The traveling queen: visit every knight, then the bishop, in the fewest moves.
 *
 * She moves as in chess, never over or onto a piece, and visits a piece by stopping beside it. Her
 * start counts as a stop, and is an empty square once she has left it. */
#ifndef PUZZLEDB_TOUR_H
#define PUZZLEDB_TOUR_H

#include <stdint.h>

#include <puzzledb/error.h>

enum {
    PZ_TOUR_MOST_KNIGHTS = 20,
    PZ_TOUR_MOST_STOPS = 128, /* enough to go out to every square of the board and back */
};

/* A square is file * 8 + rank, both from 0, so that a1 < a2 < ... < h8. A set of squares has bit
 * (1 << square) for each. */
typedef struct {
    uint64_t knights, pawns;
    uint8_t queen, bishop;
} pz_tour_board;

/* The squares that she stands on, start included: one more than her moves. */
typedef struct {
    uint32_t stops; /* 0 if the board has no tour */
    uint8_t squares[PZ_TOUR_MOST_STOPS];
} pz_tour_path;

/* Finds the shortest tour, and among those the first in the order of its squares. Fails with
 * PZ_BAD_INPUT if a piece is off the board or shares a square, or there are too many knights, and
 * with PZ_FAILED if memory runs out. */
PZ_API pz_status pz_tour_solve(const pz_tour_board *board, pz_tour_path *path, pz_error *error);

#endif
