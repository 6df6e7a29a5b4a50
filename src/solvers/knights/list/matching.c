/* The maximum independent set of a set of cells, by bipartite matching.
 *
 * A matched pair holds one knight at most, so a set has room for its cells minus its pairs at most.
 * The knight's graph is bipartite, so a maximum matching makes that bound exact (Konig's theorem).
 *
 * The search asks about sets that differ by a few cells, so one maximum matching is kept and
 * repaired. When a cell joins the set, or loses its mate, any augmenting path must end in that
 * cell: one breadth-first search from it restores the maximum. */
#include "solvers/knights/list/matching.h"

#include <assert.h>
#include <stdlib.h>

enum { ABSENT = UINT16_MAX, UNMATCHED = UINT16_MAX - 1 };

typedef struct {
    uint16_t mate;   /* a cell, UNMATCHED, or ABSENT from the set */
    uint16_t parent; /* from which the search reached it */
    uint64_t search; /* the last that did */
} vertex;

struct pz_matching {
    const pz_knights_graph *graph;
    uint64_t *members;
    uint32_t first_word; /* `members` is empty before it */
    uint32_t pairs, unmatched[2];
    uint64_t searches;
    vertex *vertices;
    uint16_t *queue;
};

pz_status pz_matching_open(const pz_knights_graph *graph, pz_matching **matching, pz_error *error) {
    pz_matching *opened = *matching = calloc(1, sizeof *opened);
    if (!opened)
        return PZ_FAIL(error, PZ_FAILED, "out of memory");
    opened->graph = graph;
    opened->members = calloc(graph->words + 1, sizeof *opened->members);
    opened->vertices = calloc(graph->cells + 1, sizeof *opened->vertices);
    opened->queue = calloc(graph->cells + 1, sizeof *opened->queue);
    if (!opened->members || !opened->vertices || !opened->queue) {
        pz_matching_close(opened);
        *matching = NULL;
        return PZ_FAIL(error, PZ_FAILED, "out of memory");
    }
    for (uint32_t cell = 0; cell < graph->cells; cell++)
        opened->vertices[cell].mate = ABSENT;
    return PZ_OK;
}

void pz_matching_close(pz_matching *matching) {
    if (!matching)
        return;
    free(matching->members);
    free(matching->vertices);
    free(matching->queue);
    free(matching);
}

/* Flips the augmenting path by which the search reached an unmatched cell. */
static void augment(pz_matching *matching, uint16_t end) {
    vertex *vertices = matching->vertices;
    while (end != UNMATCHED) {
        const uint16_t parent = vertices[end].parent, former = vertices[parent].mate;
        vertices[end].mate = parent;
        vertices[parent].mate = end;
        end = former;
    }
    assert(matching->unmatched[0] > 0 && matching->unmatched[1] > 0); /* the path's two ends */
    matching->pairs++;
    matching->unmatched[0]--;
    matching->unmatched[1]--;
}

/* Marks a cell as unmatched, and then finds it a mate if the matching can grow. */
static void find_mate(pz_matching *matching, uint32_t start) {
    const pz_knights_cell *at = matching->graph->at;
    vertex *vertices = matching->vertices;
    vertices[start].mate = UNMATCHED;
    matching->unmatched[at[start].colour]++;
    if (matching->unmatched[!at[start].colour] == 0)
        return;

    const uint64_t search = ++matching->searches;
    matching->queue[0] = (uint16_t)start;
    for (uint32_t head = 0, tail = 1; head < tail; head++) {
        const uint16_t cell = matching->queue[head];
        for (uint32_t i = 0; i < at[cell].move_count; i++) {
            vertex *reached = &vertices[at[cell].moves[i]];
            if (reached->mate == ABSENT || reached->search == search)
                continue;
            reached->search = search;
            reached->parent = cell;
            if (reached->mate == UNMATCHED) {
                augment(matching, at[cell].moves[i]);
                return;
            }
            matching->queue[tail++] = reached->mate;
        }
    }
}

static void remove_cell(pz_matching *matching, uint32_t cell) {
    const uint16_t mate = matching->vertices[cell].mate;
    matching->vertices[cell].mate = ABSENT;
    if (mate == UNMATCHED) {
        matching->unmatched[matching->graph->at[cell].colour]--;
    } else {
        matching->pairs--;
        find_mate(matching, mate);
    }
}

uint32_t pz_matching_max_knights(pz_matching *matching, const pz_cell_set *set) {
    const uint32_t first = set->word < matching->first_word ? set->word : matching->first_word;
    for (uint32_t word = matching->graph->words; word-- > first;) {
        const uint64_t now = pz_cell_set_word(set, word), before = matching->members[word];
        if (now == before)
            continue;
        for (uint64_t removed = before & ~now; removed; removed &= removed - 1)
            remove_cell(matching, word * 64 + (uint32_t)__builtin_ctzll(removed));
        for (uint64_t added = now & ~before; added; added &= added - 1)
            find_mate(matching, word * 64 + (uint32_t)__builtin_ctzll(added));
        matching->members[word] = now;
    }
    matching->first_word = set->word;
    return matching->pairs + matching->unmatched[0] + matching->unmatched[1];
}
