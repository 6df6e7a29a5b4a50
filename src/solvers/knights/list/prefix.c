#include "solvers/knights/list/prefix.h"

#include <stdlib.h>
#include <string.h>

pz_status pz_stem_init(pz_stem *stem, uint32_t m, uint32_t n, uint64_t k, pz_error *error) {
    *stem = (pz_stem){.k = k};
    PZ_TRY(pz_knights_graph_init(&stem->graph, m, n, error));
    stem->length = k == 0 || k > stem->graph.cells ? 0 : (uint32_t)k - 1;
    stem->knights = calloc(stem->length + 1, sizeof *stem->knights);
    stem->levels = calloc(stem->length + 1, sizeof *stem->levels);
    stem->words = calloc(stem->graph.words + 1, sizeof *stem->words);
    if (!stem->knights || !stem->levels || !stem->words)
        return PZ_FAIL(error, PZ_FAILED, "out of memory");
    for (uint32_t depth = 0; depth <= stem->length; depth++)
        stem->levels[depth].open.words = stem->words;
    pz_stem_rewind(stem);
    return PZ_OK;
}

static void open_cell(pz_stem *stem, uint32_t cell) {
    stem->words[cell / 64] |= pz_cell_bit(cell);
    stem->top->left++;
    stem->top->dark += stem->graph.at[cell].colour;
}

void pz_stem_rewind(pz_stem *stem) {
    const uint32_t cells = stem->graph.cells;
    stem->depth = stem->kept = 0;
    stem->top = stem->levels;
    *stem->top = (pz_stem_level){.open.words = stem->words};
    memset(stem->words, 0, (stem->graph.words + 1) * sizeof *stem->words);
    if (stem->k == 0)
        open_cell(stem, cells);
    else if (stem->k <= cells)
        for (uint32_t cell = 0; cell < cells; cell++)
            open_cell(stem, cell);
    stem->top->open.bits = stem->words[0];
}

void pz_stem_free(pz_stem *stem) {
    pz_knights_graph_free(&stem->graph);
    free(stem->knights);
    free(stem->levels);
    free(stem->words);
    *stem = (pz_stem){0};
}

/* Passes the open cells before `cell`, and tells whether that one is open. */
static bool pass_until(pz_stem *stem, uint32_t cell) {
    for (; pz_stem_choices(stem) > 0; pz_stem_pass(stem, PZ_TALLIED)) {
        pz_cell_set open = stem->top->open;
        const uint32_t first = pz_cell_set_pop(&open);
        if (first >= cell)
            return first == cell;
    }
    return false;
}

bool pz_stem_resume(pz_stem *stem, const uint32_t *knights) {
    while (stem->depth < stem->length) {
        if (!pass_until(stem, knights[stem->depth]))
            return false;
        pz_stem_place(stem, PZ_TALLIED);
    }
    if (!pass_until(stem, stem->k == 0 ? stem->graph.cells : knights[stem->length]))
        return false;
    pz_stem_pass(stem, PZ_TALLIED);
    return true;
}

void pz_run_pop(pz_run *run, uint64_t k, uint32_t *knights) {
    const uint32_t last = pz_cell_set_pop(&run->last);
    run->boards--;
    for (uint64_t i = 0; i < k; i++)
        knights[i] = i + 1 < k ? run->stem[i] : last;
}
