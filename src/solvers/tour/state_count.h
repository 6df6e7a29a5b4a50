/* How many states a breadth-first search of a board must hold. */
#pragma once

#include <stddef.h>

#include <puzzledb/tour.h>

/* The size, in words, of the scratch memory for a board with this many knights. */
size_t pz_tour_state_count_words(uint32_t knights);

/* A state is a square and a set of visited knights. Counts those that take fewer moves to reach
 * than the shortest tour has, which any breadth-first search queues before it finds the tour. 0 if
 * there is none. The board must be valid. */
uint64_t pz_tour_state_count(const pz_tour_board *board, uint64_t *scratch);
