/* A small transfer-matrix count, for unranking. Unlike the counts of whole boards it takes any set
 * of cells, and needs no more than 64 bits.
 *
 * The cells are swept along the board's length. A state is the set of coming cells that are already
 * attacked, and holds the ways to reach it with each number of knights. Only a band of those
 * numbers matters: with too few, the rest of the set has no room for the others. Near the maximum
 * the band is narrow and most states fall out of it altogether. */
#include "solvers/knights/list/subset_count.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "solvers/knights/list/matching.h"

/* The widest board has at most 48,569 states at a cell, and a set of its cells no more. */
enum { SLOT_BITS = 17, MAX_STATES = 1 << (SLOT_BITS - 1) };

/* The states after some cells. Each has a row of ways, for `min` knights and the next few. */
typedef struct {
    uint32_t states, min, band;
    uint32_t attacked[MAX_STATES]; /* bit 0 is the next cell of the sweep */
    uint64_t *ways;
    size_t capacity;
} layer;

typedef struct {
    uint32_t sweep; /* the slot is empty unless this is the current one */
    uint32_t state;
} slot;

struct pz_subset_counter {
    const pz_knights_graph *graph;
    pz_matching *matching;
    uint64_t rest[PZ_KNIGHTS_LIST_MOST_CELLS / 64 + 1]; /* the cells still to be swept */
    layer layers[2];
    uint32_t sweep;
    slot slots[1 << SLOT_BITS];
};

pz_status pz_subset_counter_open(const pz_knights_graph *graph, pz_subset_counter **counter,
                                 pz_error *error) {
    pz_subset_counter *opened = *counter = calloc(1, sizeof *opened);
    if (!opened)
        return PZ_FAIL(error, PZ_FAILED, "out of memory");
    opened->graph = graph;
    return pz_matching_open(graph, &opened->matching, error);
}

void pz_subset_counter_close(pz_subset_counter *counter) {
    if (!counter)
        return;
    pz_matching_close(counter->matching);
    free(counter->layers[0].ways);
    free(counter->layers[1].ways);
    free(counter);
}

/* The sweep goes by rows, or by columns if those are shorter. */
static uint32_t cell_at_step(const pz_knights_graph *graph, uint32_t step) {
    return graph->n <= graph->m ? step : step % graph->m * graph->n + step / graph->m;
}

static uint32_t step_of_cell(const pz_knights_graph *graph, uint32_t cell) {
    return graph->n <= graph->m ? cell : cell % graph->n * graph->m + cell / graph->n;
}

/* The cells still to be swept that a knight attacks, counted from the next step. */
static uint32_t attacks_ahead(const pz_subset_counter *counter, uint32_t step) {
    const pz_knights_graph *graph = counter->graph;
    const pz_knights_cell *at = &graph->at[cell_at_step(graph, step)];
    uint32_t attacked = 0;
    for (uint32_t i = 0; i < at->move_count; i++)
        if (counter->rest[at->moves[i] / 64] & pz_cell_bit(at->moves[i]))
            attacked |= UINT32_C(1) << (step_of_cell(graph, at->moves[i]) - step - 1);
    return attacked;
}

static uint32_t max_knights_on_rest(pz_subset_counter *counter) {
    const pz_cell_set rest = {counter->rest[0], 0, counter->rest};
    return pz_matching_max_knights(counter->matching, &rest);
}

/* Empties a layer, with room for `states` of them. */
static pz_status begin_layer(layer *next, size_t states, uint32_t min, uint32_t max,
                             pz_error *error) {
    next->states = 0;
    next->min = min;
    next->band = max + 1 - min;
    const size_t needed = (states < MAX_STATES ? states : MAX_STATES) * next->band;
    if (needed > next->capacity) {
        free(next->ways);
        next->ways = malloc(2 * needed * sizeof *next->ways);
        next->capacity = next->ways ? 2 * needed : 0;
    }
    return next->ways ? PZ_OK : PZ_FAIL(error, PZ_FAILED, "out of memory");
}

static uint64_t *ways_to(pz_subset_counter *counter, layer *next, uint32_t attacked) {
    for (uint32_t at = attacked * 0x9e3779b1 >> (32 - SLOT_BITS);; at++) {
        slot *found = &counter->slots[at % (1 << SLOT_BITS)];
        if (found->sweep != counter->sweep) {
            assert(next->states < MAX_STATES);
            *found = (slot){counter->sweep, next->states++};
            next->attacked[found->state] = attacked;
            memset(&next->ways[(size_t)found->state * next->band], 0,
                   next->band * sizeof *next->ways);
        }
        if (next->attacked[found->state] == attacked)
            return &next->ways[(size_t)found->state * next->band];
    }
}

/* Adds a state's ways, with `placed` more knights, to the state `attacked` of the next layer. */
static void add_ways(pz_subset_counter *counter, const layer *from, uint32_t state, uint32_t placed,
                     layer *next, uint32_t attacked) {
    const uint64_t *ways = &from->ways[(size_t)state * from->band];
    const uint32_t base = from->min + placed;
    const uint32_t first = base > next->min ? base : next->min;
    uint32_t end = base + from->band;
    if (end > next->min + next->band)
        end = next->min + next->band;
    while (end > first && ways[end - 1 - base] == 0)
        end--;
    if (end <= first)
        return;
    uint64_t *sums = ways_to(counter, next, attacked);
    for (uint32_t knights = first; knights < end; knights++) {
        uint64_t *sum = &sums[knights - next->min];
        if (__builtin_add_overflow(*sum, ways[knights - base], sum))
            *sum = UINT64_MAX;
    }
}

/* The most knights that any state holds. */
static uint32_t max_placed(const layer *from) {
    uint32_t top = 0;
    for (size_t state = 0; state < from->states && top + 1 < from->band; state++)
        for (uint32_t i = top + 1; i < from->band; i++)
            if (from->ways[state * from->band + i])
                top = i;
    return from->min + top;
}

/* Sweeps one cell of the set, `gap` steps after the last. */
static pz_status sweep_cell(pz_subset_counter *counter, uint32_t step, uint32_t gap,
                            uint32_t knights, const layer *from, layer *next, pz_error *error) {
    const uint32_t room = max_knights_on_rest(counter), max = max_placed(from) + 1;
    PZ_TRY(begin_layer(next, 2 * (size_t)from->states, knights > room ? knights - room : 0,
                       max < knights ? max : knights, error));
    counter->sweep++;
    const uint32_t attacks = attacks_ahead(counter, step);
    for (uint32_t state = 0; state < from->states; state++) {
        const uint32_t attacked = gap < 32 ? from->attacked[state] >> gap : 0;
        add_ways(counter, from, state, 0, next, attacked >> 1);
        if (!(attacked & 1))
            add_ways(counter, from, state, 1, next, attacked >> 1 | attacks);
    }
    return PZ_OK;
}

pz_status pz_subset_count(pz_subset_counter *counter, const pz_cell_set *set, uint32_t knights,
                          uint64_t *ways, pz_error *error) {
    const pz_knights_graph *graph = counter->graph;
    for (uint32_t word = 0; word < graph->words; word++)
        counter->rest[word] = pz_cell_set_word(set, word);
    *ways = 0;
    if (max_knights_on_rest(counter) < knights)
        return PZ_OK;

    layer *from = &counter->layers[0], *next = &counter->layers[1];
    PZ_TRY(begin_layer(from, 1, 0, 0, error));
    from->attacked[from->states++] = 0;
    from->ways[0] = 1;
    for (uint32_t step = 0, swept = 0; step < graph->cells; step++) {
        const uint32_t cell = cell_at_step(graph, step);
        if (!(counter->rest[cell / 64] & pz_cell_bit(cell)))
            continue;
        counter->rest[cell / 64] &= ~pz_cell_bit(cell);
        PZ_TRY(sweep_cell(counter, step, step - swept, knights, from, next, error));
        swept = step + 1;
        layer *done = from;
        from = next;
        next = done;
    }
    assert(from->states == 1 && from->band == 1); /* one state is left, and one number of knights */
    *ways = from->ways[0];
    return PZ_OK;
}
