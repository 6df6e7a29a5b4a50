/* What counting and listing share: the knight's moves, and the longest side of a board. */
#pragma once

#include <stdint.h>

enum { PZ_MAX_SIDE = 1000000, PZ_KNIGHT_MOVES = 8 };

/* Rows down and columns across, in the order of the cells that they lead to. */
static const int32_t pz_knight_moves[PZ_KNIGHT_MOVES][2] = {{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2},
                                                            {1, -2},  {1, 2},  {2, -1},  {2, 1}};
