/* The table of lower bounds (a pattern database) that prunes the search: the exact answer to the
 * board with only its first few knights.
 *
 * Layer t has, for each square, a bit for every subset of those knights: "arriving here with these
 * still to visit, she can finish within t moves". The 256 subsets of the first eight make a block,
 * which is one vector. Each further knight doubles the number of blocks. */
#pragma once

#include <stddef.h>

#include "base/isa.h"
#include "solvers/tour/move_graph.h"

enum { PZ_LANE_KNIGHTS = 5, PZ_LANES = 8 };

/* Subset s is bit s % 32 of lane s / 32. */
typedef uint32_t pz_block __attribute__((vector_size(32), aligned(32)));

/* A square, with what a stop on it does to a set of subsets: see kernel_template.h. */
typedef struct {
    uint32_t keep, copy, lane_mask;
    uint16_t block_mask;
    uint16_t square, exits[4]; /* places, as offsets in bytes */
} pz_tour_stop;

typedef struct {
    const pz_tour_move_graph *graph;
    pz_isa isa;
    uint32_t blocks, places;
    uint32_t height;  /* how many layers are filled */
    pz_block *layers; /* by layer, block and place; a line has the union of its squares */
    uint32_t stop_count, finish_count; /* those beside the bishop come first */
    pz_tour_stop stops[64];
} pz_tour_table;

/* The maximum size of a table of this many knights. Only the layers that are filled are touched. */
size_t pz_tour_table_bytes(uint32_t knights);

/* Starts a table of at least PZ_BLOCK_KNIGHTS, with no layers. Borrows `graph` and `memory`. */
void pz_tour_table_begin(pz_tour_table *table, const pz_tour_move_graph *graph, uint32_t knights,
                         pz_isa isa, pz_block *memory);
void pz_tour_table_add_layer(pz_tour_table *table);

/* What a layer says of one set of knights still to visit, for any square. */
typedef struct {
    const pz_block *squares;
    uint32_t lane, bit;
} pz_tour_slice;

/* Knights that are not in the table are ignored. */
static inline pz_tour_slice pz_tour_table_slice(const pz_tour_table *table, uint32_t moves,
                                                uint32_t left) {
    const uint32_t block = left >> PZ_BLOCK_KNIGHTS & (table->blocks - 1);
    return (pz_tour_slice){table->layers + (size_t)table->places * (moves * table->blocks + block),
                           left / 32 % PZ_LANES, 1U << left % 32};
}

static inline bool pz_tour_may_finish(pz_tour_slice slice, uint32_t square) {
    return slice.squares[square][slice.lane] & slice.bit;
}

/* The kernels. Each fills the layer numbered `height`. */
void pz_tour_fill_scalar(const pz_tour_table *table);
void pz_tour_fill_avx2(const pz_tour_table *table);
void pz_tour_fill_neon(const pz_tour_table *table);
