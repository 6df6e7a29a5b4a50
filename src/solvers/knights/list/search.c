/* Backtracking without dead ends.
 *
 * Near the maximum almost every partial placement leads nowhere: 8x8 has two boards of 32 knights.
 * So before it places a knight, the search asks whether the knights still needed fit on the open
 * cells at all. The answer is exact, so every step leads to a board and time follows the length of
 * the list. It comes from the cheapest of three sources that can give it:
 *
 * 1. The counts of open cells. Too few never suffice, and enough of one colour always do, since
 * knights of a colour never attack each other. Far from the maximum this decides nearly everything.
 * 2. A cache of earlier answers, for sets that two words determine. Those are the last cells of any
 *    board, and every set on a board with short rows, where all the cells beyond the reach of the
 *    last knight are open. The same few sets come back under every placement of the knights above.
 * 3. A maximum matching (matching.c). */
#include "solvers/knights/list/search.h"

#include <assert.h>
#include <stdlib.h>

enum { CACHE_BITS = 15 };

/* What is known about a set, which these two words of it determine. Zeroed, it claims nothing. */
struct pz_capacity_entry {
    uint64_t bits[2];
    uint16_t word;     /* the number of the first of them */
    uint16_t fitting;  /* so many knights fit */
    uint16_t too_many; /* so many do not; 0 if unknown */
};

pz_status pz_search_init(pz_search *search, uint32_t m, uint32_t n, uint64_t k, const pz_stop *stop,
                         pz_error *error) {
    *search = (pz_search){.stop = stop};
    PZ_TRY(pz_prefix_init(&search->prefix, m, n, k, error));
    PZ_TRY(pz_matching_open(&search->prefix.graph, &search->matching, error));
    search->cache = calloc(1 << CACHE_BITS, sizeof *search->cache);
    return search->cache ? PZ_OK : PZ_FAIL(error, PZ_FAILED, "out of memory");
}

void pz_search_free(pz_search *search) {
    pz_matching_close(search->matching);
    pz_prefix_free(&search->prefix);
    free(search->cache);
    *search = (pz_search){0};
}

/* The set must end with its second word, or no knight's attack may reach past that word. */
static bool fits_by_cache(pz_search *search, const pz_cell_set *open, uint32_t knights) {
    const uint64_t low = open->bits, high = open->words[open->word + 1];
    const uint64_t hash =
        low * 0xbf58476d1ce4e5b9 + ((high ^ high >> 32) + open->word) * 0x9e3779b97f4a7c15;
    pz_capacity_entry *entry = &search->cache[hash >> (64 - CACHE_BITS)];
    if (entry->bits[0] != low || entry->bits[1] != high || entry->word != open->word)
        *entry = (pz_capacity_entry){.bits = {low, high}, .word = (uint16_t)open->word};
    if (knights <= entry->fitting || (entry->too_many && knights >= entry->too_many))
        return knights <= entry->fitting;
    const bool fits = pz_matching_fits(search->matching, open, knights);
    *(fits ? &entry->fitting : &entry->too_many) = (uint16_t)knights;
    return fits;
}

/* With two knights to go, trying is cheaper than asking. */
static inline bool may_complete(pz_search *search) {
    const pz_prefix_level *level = search->prefix.top;
    const uint32_t needed = search->prefix.length + 1 - search->prefix.depth;
    if (level->left < needed)
        return false;
    if (needed <= 2 || level->dark >= needed || level->left - level->dark >= needed)
        return true;
    const pz_knights_graph *graph = &search->prefix.graph;
    if (level->open.word + 2 >= graph->words || 2 * graph->n + 1 <= 64)
        return fits_by_cache(search, &level->open, needed);
    return pz_matching_fits(search->matching, &level->open, needed);
}

/* A cell that attacks one open cell at most is in some largest placement, so after a knight is
 * pushed there the rest still fit, and the next can be pushed without asking. */
static inline void push_while_safe(pz_prefix *prefix) {
    do
        pz_prefix_push(prefix, PZ_WITH_COUNTS);
    while (prefix->depth + 1 < prefix->length && prefix->top[-1].left - prefix->top->left <= 1);
}

pz_status pz_search_advance(pz_search *search, pz_error *error) {
    pz_prefix *prefix = &search->prefix;
    assert(prefix->top == prefix->levels + prefix->depth && prefix->depth <= prefix->length);
    while (!pz_stop_raised(search->stop)) {
        if (may_complete(search)) {
            if (prefix->depth == prefix->length)
                return PZ_OK;
            push_while_safe(prefix);
        } else if (prefix->depth > 0) {
            pz_prefix_pop(prefix);
        } else {
            pz_prefix_exhaust(prefix);
            return PZ_OK;
        }
    }
    return pz_stop_check(search->stop, error);
}

/* Mostly the next run is found by moving the prefix's last knight one cell on. */
static inline bool advance_last_knight(pz_prefix *prefix) {
    if (prefix->depth != prefix->length)
        return false;
    if (pz_prefix_choices(prefix) == 0 && prefix->depth > 0 && prefix->top[-1].left >= 2) {
        pz_prefix_pop(prefix);
        pz_prefix_push(prefix, PZ_WITH_COUNTS);
    }
    return pz_prefix_choices(prefix) > 0;
}

pz_status pz_search_next(pz_search *search, uint64_t max, pz_run *run, pz_error *error) {
    if (!advance_last_knight(&search->prefix))
        PZ_TRY(pz_search_advance(search, error));
    pz_prefix_take(&search->prefix, max, run);
    return PZ_OK;
}
