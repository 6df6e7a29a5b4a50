/* Cutting the sum into pieces, one for each unit of a count. */
#pragma once

#include "solvers/queens/piece.h"

typedef struct {
    uint32_t n;                /* at least 2 */
    uint32_t max_batch;        /* the most sets B in a piece */
    const uint16_t *max_block; /* the most sets C or D, by the queens of the fullest grid */
} pz_queens_layout;

/* The layout of a count's units. */
pz_queens_layout pz_queens_layout_of(uint32_t n);

/* The pieces of a layout have each term that must be computed exactly once. */
uint64_t pz_queens_piece_count(const pz_queens_layout *layout);
void pz_queens_piece_of(const pz_queens_layout *layout, uint64_t unit, pz_queens_piece *piece);
