/* The list of boards by plain backtracking, to test and to time the search against. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Whether knights on these cells of a board with n columns attack each other. */
bool pz_knights_attack(uint32_t n, uint32_t a, uint32_t b);

/* Returns whether to go on. */
typedef bool pz_board_visitor(void *context, const uint32_t *knights);

/* Visits the boards in order. `knights` is room for k cells. */
void pz_knights_reference_list(uint32_t m, uint32_t n, uint32_t k, uint32_t *knights,
                               pz_board_visitor *visit, void *context);
