/* Pair off cells that are a leap apart. A pair holds one knight at most, so a set has room for no
 * more than its cells less its pairs; and since the knight's graph is bipartite, a largest matching
 * makes that bound exact (Konig's theorem).
 *
 * The search asks about sets that differ by a few cells, so one largest matching is kept and
 * mended. When a cell joins the set, or loses its mate, any augmenting path must end in that cell:
 * one breadth-first search from it restores the maximum. */
#include "solvers/knights/list/matching.h"

#include <stdlib.h>

enum { ABSENT = UINT16_MAX, SINGLE = UINT16_MAX - 1 };

typedef struct {
    uint16_t mate;   /* a cell, SINGLE, or ABSENT from the set */
    uint16_t parent; /* from which the search reached it */
    uint64_t search; /* the last that did */
} vertex;

struct pz_matching {
    const pz_knights_graph *graph;
    uint64_t *members;
    uint32_t first_word; /* `members` is empty before it */
    uint32_t pairs, singles[2];
    uint64_t searches;
    vertex *vertices;
    uint16_t *queue;
};

pz_status pz_matching_open(const pz_knights_graph *graph, pz_matching **matching, pz_error *error) {
    pz_matching *made = *matching = calloc(1, sizeof *made);
    if (!made)
        return PZ_FAIL(error, PZ_FAILED, "out of memory");
    made->graph = graph;
    made->members = calloc(graph->words + 1, sizeof *made->members);
    made->vertices = calloc(graph->cells + 1, sizeof *made->vertices);
    made->queue = calloc(graph->cells + 1, sizeof *made->queue);
    if (!made->members || !made->vertices || !made->queue) {
        pz_matching_close(made);
        *matching = NULL;
        return PZ_FAIL(error, PZ_FAILED, "out of memory");
    }
    for (uint32_t cell = 0; cell < graph->cells; cell++)
        made->vertices[cell].mate = ABSENT;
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

/* Swaps the pairs along the path by which the search reached a single cell. */
static void augment(pz_matching *matching, uint16_t end) {
    vertex *vertices = matching->vertices;
    while (end != SINGLE) {
        const uint16_t parent = vertices[end].parent, former = vertices[parent].mate;
        vertices[end].mate = parent;
        vertices[parent].mate = end;
        end = former;
    }
    matching->pairs++;
    matching->singles[0]--;
    matching->singles[1]--;
}

/* Makes a cell single, and then finds it a mate if the matching can grow. */
static void seek_mate(pz_matching *matching, uint32_t start) {
    const pz_knights_cell *at = matching->graph->at;
    vertex *vertices = matching->vertices;
    vertices[start].mate = SINGLE;
    matching->singles[at[start].colour]++;
    if (matching->singles[!at[start].colour] == 0)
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
            if (reached->mate == SINGLE) {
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
    if (mate == SINGLE) {
        matching->singles[matching->graph->at[cell].colour]--;
    } else {
        matching->pairs--;
        seek_mate(matching, mate);
    }
}

uint32_t pz_matching_room(pz_matching *matching, const pz_cell_set *set) {
    const uint32_t first = set->word < matching->first_word ? set->word : matching->first_word;
    for (uint32_t word = matching->graph->words; word-- > first;) {
        const uint64_t now = pz_cell_set_word(set, word), before = matching->members[word];
        if (now == before)
            continue;
        for (uint64_t gone = before & ~now; gone; gone &= gone - 1)
            remove_cell(matching, word * 64 + (uint32_t)__builtin_ctzll(gone));
        for (uint64_t come = now & ~before; come; come &= come - 1)
            seek_mate(matching, word * 64 + (uint32_t)__builtin_ctzll(come));
        matching->members[word] = now;
    }
    matching->first_word = set->word;
    return matching->pairs + matching->singles[0] + matching->singles[1];
}
