/* One layer of the table from the layer below, for any instruction set.
 *
 * Moving. She can finish from a square if she can from any other on a line through it, in one move
 * fewer. So each line keeps the union of its squares, and a square joins four lines however many
 * moves it has. That includes the square itself, which is harmless: "within t moves" allows a
 * pause.
 *
 * Stopping. A stop takes the visited knights V off the list, so bit s must become bit s & ~V.
 * Between blocks that is a choice of address, and between lanes a shuffle. Within a lane, `keep`
 * selects the subsets that lack V, and multiplying by `copy` repeats each at every position that
 * differs from it only in V. No two copies meet, so nothing carries.
 *
 * The file that includes this defines FILL_LAYER, the kernel's name, and before it
 * mask_lanes(block, mask), which gives each lane i the contents of lane i & mask. */
#include <string.h>

#include "solvers/tour/table.h"

static inline const pz_block *at(const pz_block *places, size_t offset) {
    return (const pz_block *)((const char *)places + offset);
}

static inline void stop_at(const pz_tour_stop *stop, pz_block *subsets, pz_block *places) {
    mask_lanes(subsets, stop->lane_mask);
    *(pz_block *)((char *)places + stop->square) = (*subsets & stop->keep) * stop->copy;
}

/* With no move left, she must be beside the bishop, and the stop must leave no knight to visit. */
static inline void fill_layer_zero(const pz_tour_table *table, size_t block, pz_block *places) {
    memset(places, 0, 64 * sizeof *places);
    for (uint32_t i = 0; i < table->finish_count; i++) {
        pz_block subsets = {(block & table->stops[i].block_mask) == 0};
        stop_at(&table->stops[i], &subsets, places);
    }
}

static inline void fill_squares(const pz_tour_table *table, size_t block, const pz_block *below,
                                pz_block *places) {
    const size_t stride = table->places;
    for (const pz_tour_stop *stop = table->stops, *end = stop + table->stop_count; stop < end;
         stop++) {
        const pz_block *onward = below + (block & stop->block_mask) * stride;
        pz_block subsets = *at(onward, stop->exits[0]) | *at(onward, stop->exits[1]) |
                           *at(onward, stop->exits[2]) | *at(onward, stop->exits[3]);
        stop_at(stop, &subsets, places);
    }
}

static inline void fill_lines(const pz_tour_move_graph *graph, pz_block *places) {
    const size_t short_lines = graph->short_lines, lines = graph->lines;
    for (size_t line = 0; line < short_lines; line++) {
        const uint8_t *on = graph->members[line];
        places[64 + line] = places[on[0]] | places[on[1]] | places[on[2]] | places[on[3]];
    }
    for (size_t line = short_lines; line < lines; line++) {
        const uint8_t *on = graph->members[line];
        places[64 + line] = places[on[0]] | places[on[1]] | places[on[2]] | places[on[3]] |
                            places[on[4]] | places[on[5]] | places[on[6]] | places[on[7]];
    }
}

void FILL_LAYER(const pz_tour_table *table) {
    const size_t layer_size = (size_t)table->blocks * table->places;
    pz_block *const layer = table->layers + table->height * layer_size;
    for (size_t block = 0; block < table->blocks; block++) {
        pz_block *places = layer + block * table->places;
        if (table->height == 0)
            fill_layer_zero(table, block, places);
        else if (block == 0) /* the usual case, which as a constant needs no choice of block */
            fill_squares(table, 0, layer - layer_size, places);
        else
            fill_squares(table, block, layer - layer_size, places);
        fill_lines(table->graph, places);
    }
}
