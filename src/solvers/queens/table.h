/* The table of one colour: for each column set of its first grid and each of its second, the number
 * of ways to place the queens of both grids so that they share no diagonal. */
#pragma once

#include "base/stop.h"
#include "solvers/queens/placements.h"
#include "solvers/queens/probes.h"

/* The caller sets the first four members, except the grids' indices, and zeroes the rest. */
typedef struct {
    pz_queens_grid grids[2];
    pz_line_set first_rows;
    pz_queens_method method;
    const pz_queens_kernel *kernel;

    /* A row for each set of the first grid and a column for each of the second, with padding. */
    uint16_t *entries;
    size_t stride;

    pz_queens_probes probes;
    pz_queens_placements placements;
    pz_queens_words survivors[PZ_QUEENS_MAX_LINES]; /* of each queen of the current prefix */
    PZ_ARRAY(char) storage, scratch;
} pz_queens_table;

static inline size_t pz_queens_padded(size_t sets) {
    return (sets + PZ_QUEENS_TABLE_ALIGN - 1) / PZ_QUEENS_TABLE_ALIGN * PZ_QUEENS_TABLE_ALIGN;
}

/* The method that should be the fastest for these grids. */
pz_queens_method pz_queens_choose_method(const pz_queens_grid grids[2]);

/* Fills the entries for these rows of the second grid. Later calls reuse the first one's probes. */
pz_status pz_queens_table_fill(pz_queens_table *table, pz_line_set second_rows, const pz_stop *stop,
                               pz_error *error);

void pz_queens_table_free(pz_queens_table *table);
