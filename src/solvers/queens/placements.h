/* The placements of one grid on given rows, as words grouped by their column set. */
#pragma once

#include "solvers/queens/grid.h"

typedef PZ_ARRAY(uint64_t) pz_queens_words;

/* Starts as {0}, and may be filled many times. */
typedef struct {
    pz_queens_words words, previous;
    PZ_ARRAY(pz_queens_span) spans; /* for each column set, as a mask, where its words are */
} pz_queens_placements;

/* The words come in the order of the grid's sets. The tag of each is the index of its set modulo
 * `strip_width`, which must fit in the bits above the diagonals. */
pz_status pz_queens_list_placements(pz_queens_placements *placements, const pz_queens_grid *grid,
                                    pz_line_set rows, uint32_t strip_width,
                                    const pz_queens_kernel *kernel, pz_error *error);

void pz_queens_placements_free(pz_queens_placements *placements);
