/* The boards under one level of the stem are a stretch of the list, so a level whose completions
 * can be counted can be skipped whole. The skip climbs until it meets a level that holds the board
 * sought, and then descends into it: about one count for each cell of the board. That needs a
 * narrow board. On others, and for the last stretch, whole runs are skipped instead. */
#include "solvers/knights/list/unrank.h"

#include <inttypes.h>
#include <stddef.h>

#include "solvers/knights/list/subset_count.h"
#include "solvers/knights/maximum.h"

enum {
    SHORT_WALK = 10000,      /* boards that cost less to walk than to count */
    MOST_STEPS = 1000000000, /* of a walk */
};

/* A leap costs about cells^2 times the states of the width. */
static bool can_leap(uint32_t m, uint32_t n) {
    static const uint32_t most_cells[PZ_COMPLETIONS_WIDEST + 1] = {
        0, 10000, 10000, 2500, 2500, 1000, 1000, 400, 400, 200, 200, 144, 144};
    const uint32_t width = m < n ? m : n;
    return width <= PZ_COMPLETIONS_WIDEST && m * n <= most_cells[width];
}

/* The search takes about k / (maximum + 1 - k) steps a board. */
static uint64_t longest_walk(uint32_t m, uint32_t n, uint64_t k) {
    const uint64_t most = pz_knights_maximum(m, n);
    return k == 0 || k > most ? UINT64_MAX : MOST_STEPS / k * (most + 1 - k);
}

pz_status pz_skip_admit(uint32_t m, uint32_t n, uint64_t k, uint64_t boards, pz_error *error) {
    if (boards > INT64_MAX)
        return PZ_FAIL(error, PZ_BAD_INPUT, "the limit is to skip fewer than 2^63 boards");
    if (!can_leap(m, n) && boards > longest_walk(m, n, k))
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "skipping %" PRIu64 " boards is past the limit of %" PRIu64 " for %" PRIu64
                       " knights on %" PRIu32 "x%" PRIu32,
                       boards, longest_walk(m, n, k), k, m, n);
    return PZ_OK;
}

/* Skips what is left under the top level, unless that is more than `*boards`. */
static pz_status skip_level(pz_search *search, pz_completions *completions, uint64_t *boards,
                            bool *skipped, pz_error *error) {
    pz_stem *stem = &search->stem;
    uint64_t ways;
    PZ_TRY(pz_stop_check(search->stop, error));
    PZ_TRY(pz_completions_count(completions, &stem->top->open, stem->length + 1 - stem->depth,
                                &ways, error));
    *skipped = ways <= *boards;
    if (*skipped) {
        *boards -= ways;
        pz_stem_exhaust(stem);
    }
    return PZ_OK;
}

/* From a settled stem, skips all but a short walk. */
static pz_status leap(pz_search *search, uint64_t *boards, pz_error *error) {
    pz_stem *stem = &search->stem;
    pz_completions *completions = NULL;
    pz_status status;
    bool skipped;
    PZ_TRY_OUT(pz_completions_open(&stem->graph, &completions, error));
    for (;;) {
        PZ_TRY_OUT(skip_level(search, completions, boards, &skipped, error));
        if (!skipped)
            break;
        if (stem->depth == 0)
            goto out;
        pz_stem_lift(stem);
    }
    while (*boards > SHORT_WALK && stem->depth < stem->length) {
        pz_stem_place(stem, PZ_TALLIED);
        PZ_TRY_OUT(skip_level(search, completions, boards, &skipped, error));
        if (skipped)
            pz_stem_lift(stem);
    }
out:
    pz_completions_close(completions);
    return status;
}

pz_status pz_skip_boards(pz_search *search, uint64_t boards, pz_error *error) {
    const pz_knights_graph *graph = &search->stem.graph;
    PZ_TRY(pz_skip_admit(graph->m, graph->n, search->stem.k, boards, error));
    if (boards > SHORT_WALK && can_leap(graph->m, graph->n)) {
        PZ_TRY(pz_search_settle(search, error));
        if (pz_stem_choices(&search->stem) > 0)
            PZ_TRY(leap(search, &boards, error));
    }
    for (pz_run run = {.boards = 1}; boards > 0 && run.boards > 0; boards -= run.boards)
        PZ_TRY(pz_search_next(search, boards, &run, error));
    return PZ_OK;
}
