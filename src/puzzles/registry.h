/* The list of puzzles. Each has a folder here that defines pz_<name>_puzzle (see puzzle.h). */
#pragma once

#include "puzzles/case.h"

/* In the order of their `number`, which databases store: a new puzzle goes last. */
#define PZ_EACH_PUZZLE(X)                                                                          \
    X(tour)                                                                                        \
    X(queens)                                                                                      \
    X(knights)

#define PZ_DECLARE_PUZZLE(name) extern const pz_puzzle pz_##name##_puzzle;
PZ_EACH_PUZZLE(PZ_DECLARE_PUZZLE)

#define PZ_NUMBER_PUZZLE(name) PZ_PUZZLE_##name,
enum { PZ_EACH_PUZZLE(PZ_NUMBER_PUZZLE) PZ_PUZZLE_COUNT };

extern const pz_puzzle *const pz_puzzles[PZ_PUZZLE_COUNT];
extern const char *const pz_puzzle_names[PZ_PUZZLE_COUNT + 1]; /* ends with NULL */
