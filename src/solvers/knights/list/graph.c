#include "solvers/knights/list/graph.h"

#include <inttypes.h>
#include <stdlib.h>

/* The search is quickest where one colour is a largest placement, which the usual colouring is not
 * on boards of one or two rows or columns. */
static uint8_t colour_of(const pz_knights_graph *graph, uint32_t row, uint32_t col) {
    if (graph->m == 1 || graph->n == 1)
        return 0;
    if (graph->m == 2 || graph->n == 2)
        return (row / 2 + col / 2) % 2;
    return (row + col) % 2;
}

static void link_cell(pz_knights_graph *graph, uint32_t cell) {
    pz_knights_cell *at = &graph->at[cell];
    at->colour = colour_of(graph, cell / graph->n, cell % graph->n);
    for (size_t i = 0; i < PZ_KNIGHT_MOVES; i++) {
        const uint32_t row = cell / graph->n + (uint32_t)pz_knight_moves[i][0];
        const uint32_t col = cell % graph->n + (uint32_t)pz_knight_moves[i][1];
        if (row >= graph->m || col >= graph->n)
            continue;
        const uint32_t target = row * graph->n + col;
        at->moves[at->move_count++] = (uint16_t)target;
        if (target / 64 > cell / 64)
            at->far[at->far_count++] = (uint16_t)target;
        else if (target > cell)
            at->near |= pz_cell_bit(target);
    }
}

pz_status pz_knights_graph_validate(uint32_t m, uint32_t n, pz_error *error) {
    if ((uint64_t)m * n > PZ_KNIGHTS_LIST_MOST_CELLS)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "a %" PRIu32 "x%" PRIu32 " board is past the limit of 10,000 cells for "
                       "a list of boards",
                       m, n);
    if (m > PZ_MAX_SIDE || n > PZ_MAX_SIDE)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "a %" PRIu32 "x%" PRIu32 " board is past the limit of 1,000,000 for a side",
                       m, n);
    return PZ_OK;
}

pz_status pz_knights_graph_init(pz_knights_graph *graph, uint32_t m, uint32_t n, pz_error *error) {
    *graph = (pz_knights_graph){0};
    PZ_TRY(pz_knights_graph_validate(m, n, error));
    const uint32_t cells = m * n;
    *graph = (pz_knights_graph){m, n, cells, (cells + 63) / 64, NULL};
    graph->at = calloc(cells + 1, sizeof *graph->at);
    if (!graph->at)
        return PZ_FAIL(error, PZ_FAILED, "out of memory");
    for (uint32_t cell = 0; cell < cells; cell++)
        link_cell(graph, cell);
    return PZ_OK;
}

void pz_knights_graph_free(pz_knights_graph *graph) {
    free(graph->at);
    *graph = (pz_knights_graph){0};
}
