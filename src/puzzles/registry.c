#include "puzzles/registry.h"

#define ADDRESS(name) &pz_##name##_puzzle,
const pz_puzzle *const pz_puzzles[PZ_PUZZLE_COUNT] = {PZ_EACH_PUZZLE(ADDRESS)};

#define NAME(name) #name,
const char *const pz_puzzle_names[PZ_PUZZLE_COUNT + 1] = {PZ_EACH_PUZZLE(NAME) NULL};
