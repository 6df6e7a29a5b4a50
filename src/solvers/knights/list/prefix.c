#include "solvers/knights/list/prefix.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

pz_status pz_prefix_init(pz_prefix *prefix, uint32_t m, uint32_t n, uint64_t k, pz_error *error) {
    *prefix = (pz_prefix){.k = k};
    PZ_TRY(pz_knights_graph_init(&prefix->graph, m, n, error));
    prefix->length = k == 0 || k > prefix->graph.cells ? 0 : (uint32_t)k - 1;
    prefix->knights = calloc(prefix->length + 1, sizeof *prefix->knights);
    prefix->levels = calloc(prefix->length + 1, sizeof *prefix->levels);
    prefix->words = calloc(prefix->graph.words + 1, sizeof *prefix->words);
    if (!prefix->knights || !prefix->levels || !prefix->words)
        return PZ_FAIL(error, PZ_FAILED, "out of memory");
    for (uint32_t depth = 0; depth <= prefix->length; depth++)
        prefix->levels[depth].open.words = prefix->words;
    pz_prefix_rewind(prefix);
    return PZ_OK;
}

static void open_cell(pz_prefix *prefix, uint32_t cell) {
    prefix->words[cell / 64] |= pz_cell_bit(cell);
    prefix->top->left++;
    prefix->top->dark += prefix->graph.at[cell].colour;
}

void pz_prefix_rewind(pz_prefix *prefix) {
    const uint32_t cells = prefix->graph.cells;
    prefix->depth = prefix->kept = 0;
    prefix->top = prefix->levels;
    *prefix->top = (pz_prefix_level){.open.words = prefix->words};
    memset(prefix->words, 0, (prefix->graph.words + 1) * sizeof *prefix->words);
    if (prefix->k == 0)
        open_cell(prefix, cells);
    else if (prefix->k <= cells)
        for (uint32_t cell = 0; cell < cells; cell++)
            open_cell(prefix, cell);
    prefix->top->open.bits = prefix->words[0];
}

void pz_prefix_free(pz_prefix *prefix) {
    pz_knights_graph_free(&prefix->graph);
    free(prefix->knights);
    free(prefix->levels);
    free(prefix->words);
    *prefix = (pz_prefix){0};
}

/* Skips the open cells before `cell`, and returns whether that one is open. */
static bool skip_to(pz_prefix *prefix, uint32_t cell) {
    for (; pz_prefix_choices(prefix) > 0; pz_prefix_skip(prefix, PZ_WITH_COUNTS)) {
        pz_cell_set open = prefix->top->open;
        const uint32_t first = pz_cell_set_pop(&open);
        if (first >= cell)
            return first == cell;
    }
    return false;
}

bool pz_prefix_resume(pz_prefix *prefix, const uint32_t *knights) {
    assert(prefix->depth == 0);
    while (prefix->depth < prefix->length) {
        if (!skip_to(prefix, knights[prefix->depth]))
            return false;
        pz_prefix_push(prefix, PZ_WITH_COUNTS);
    }
    if (!skip_to(prefix, prefix->k == 0 ? prefix->graph.cells : knights[prefix->length]))
        return false;
    pz_prefix_skip(prefix, PZ_WITH_COUNTS);
    return true;
}

void pz_run_pop(pz_run *run, uint64_t k, uint32_t *knights) {
    const uint32_t last = pz_cell_set_pop(&run->last);
    run->boards--;
    for (uint64_t i = 0; i < k; i++)
        knights[i] = i + 1 < k ? run->prefix[i] : last;
}
