/* The placements of one grid on given rows, as probes for a kernel.
 *
 * The queens of the first few rows are a placement's prefix. The prefixes form a tree, and each
 * leaf has a batch of probes: the ways to place the remaining queens. */
#pragma once

#include "base/stop.h"
#include "solvers/queens/grid.h"

/* Affects only the speed. At most 2 * PZ_QUEENS_MAX_LOOKUPS queens may follow the prefix. */
typedef struct {
    bool dense;
    uint32_t prefix; /* queens */
} pz_queens_method;

typedef struct {
    uint64_t square; /* the word of the prefix's last queen; 0 at the root */
    uint32_t depth;
    uint32_t pairs_end, probes_end, runs_end; /* a leaf's items follow those of the node before */
} pz_queens_node;

/* Starts as {0}. */
typedef struct {
    pz_queens_method method;
    uint32_t lookups;
    PZ_ARRAY(pz_queens_node) nodes; /* in preorder */
    PZ_ARRAY(pz_queens_pair) pairs;
    PZ_ARRAY(pz_queens_probe) probes;
    PZ_ARRAY(pz_queens_run) runs;
} pz_queens_probes;

pz_status pz_queens_list_probes(pz_queens_probes *probes, const pz_queens_grid *grid,
                                pz_line_set rows, pz_queens_method method, const pz_stop *stop,
                                pz_error *error);

/* The batch of a node whose depth is that of the method's prefix. */
pz_queens_batch pz_queens_batch_of(const pz_queens_probes *probes, size_t node);

void pz_queens_probes_free(pz_queens_probes *probes);
