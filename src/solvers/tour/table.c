#include "solvers/tour/table.h"

#include <assert.h>

size_t pz_tour_table_bytes(uint32_t knights) {
    return sizeof(pz_block) * PZ_TOUR_MAX_PLACES * PZ_TOUR_MOST_STOPS
           << (knights - PZ_BLOCK_KNIGHTS);
}

/* For each set of a lane's five knights, a bit for each of its subsets. Adding knight k to a set
 * repeats those bits 2^k places higher. */
#define OF_1(bits) (bits), (bits)*0x3
#define OF_2(bits) OF_1(bits), OF_1((bits)*0x5)
#define OF_3(bits) OF_2(bits), OF_2((bits)*0x11)
#define OF_4(bits) OF_3(bits), OF_3((bits)*0x101)
static const uint32_t SUBSETS_WITHIN[32] = {OF_4(1U), OF_4(0x10001U)};

static uint16_t offset_of(uint32_t place) {
    return (uint16_t)(place * sizeof(pz_block));
}

static void add_stops(pz_tour_table *table, pz_squares squares) {
    const pz_tour_move_graph *graph = table->graph;
    pz_tour_stop *stop = table->stops + table->stop_count;
    for (; squares; stop++) {
        const uint32_t square = pz_take_square(&squares), visited = graph->visits[square];
        stop->keep = SUBSETS_WITHIN[~visited % 32];
        stop->copy = SUBSETS_WITHIN[visited % 32];
        stop->lane_mask = ~visited >> PZ_LANE_KNIGHTS;
        stop->block_mask = (uint16_t)(~visited >> PZ_BLOCK_KNIGHTS);
        stop->square = offset_of(square);
        for (uint32_t direction = 0; direction < 4; direction++)
            stop->exits[direction] = offset_of(graph->exits[square][direction]);
    }
    table->stop_count = (uint32_t)(stop - table->stops);
}

void pz_tour_table_begin(pz_tour_table *table, const pz_tour_move_graph *graph, uint32_t knights,
                         pz_isa isa, pz_block *memory) {
    assert(knights >= PZ_BLOCK_KNIGHTS);
    table->graph = graph;
    table->isa = isa;
    table->blocks = 1U << (knights - PZ_BLOCK_KNIGHTS);
    table->places = 64 + graph->lines;
    table->height = 0;
    table->layers = memory;
    table->stop_count = 0;
    add_stops(table, graph->finish);
    table->finish_count = table->stop_count;
    add_stops(table, graph->region & ~graph->finish);
}

void pz_tour_table_add_layer(pz_tour_table *table) {
    static void (*const kernels[PZ_ISA_COUNT])(const pz_tour_table *) = {
        [PZ_ISA_SCALAR] = pz_tour_fill_scalar,
#if defined(__x86_64__)
        [PZ_ISA_AVX2] = pz_tour_fill_avx2,
        [PZ_ISA_AVX512] = pz_tour_fill_avx2,
#elif defined(__aarch64__)
        [PZ_ISA_NEON] = pz_tour_fill_neon,
#endif
    };
    assert(table->height < PZ_TOUR_MOST_STOPS && kernels[table->isa]);
    kernels[table->isa](table);
    table->height++;
}
