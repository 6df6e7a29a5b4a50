/* Searching for boards that have a tour, or are hard to solve. */
#pragma once

#include "solvers/tour/board.h"

typedef enum {
    PZ_TOUR_POSSIBLE,    /* it has a tour */
    PZ_TOUR_MANY_MOVES,  /* its shortest tour is long */
    PZ_TOUR_MANY_STATES, /* a breadth-first search of it is large: see state_count.h */
} pz_tour_goal;

/* Finds a board with this many knights. Bit p of `pawn_counts` is set if it may have p pawns, and
 * they must fit. The board depends only on the arguments, never on the machine or the clock. Fails
 * with PZ_BAD_INPUT if none that has a tour is found. */
pz_status pz_tour_find_board(pz_random *random, pz_tour_goal goal, uint32_t knights,
                             uint64_t pawn_counts, pz_tour_board *board, pz_error *error);
