/* A breadth-first search by whole layers, in which each square has a bitset with a bit for every
 * set of visited knights. As in kernel_template.h, a move is an OR over the lines through a square.
 * A stop beside the knights V then turns bit s into bit s | V. */
#include "solvers/tour/state_count.h"

#include <string.h>

#include "solvers/tour/move_graph.h"

enum { WORD_KNIGHTS = 6 }; /* the subsets of the first six fill a word */

/* The bits of a word whose subsets have knight i. */
static const uint64_t WITH_KNIGHT[WORD_KNIGHTS] = {
    0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
    0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000,
};

static size_t bitset_words(uint32_t knights) {
    return knights > WORD_KNIGHTS ? (size_t)1 << (knights - WORD_KNIGHTS) : 1;
}

/* Two layers. */
size_t pz_tour_state_count_words(uint32_t knights) {
    return 2 * PZ_TOUR_MAX_PLACES * bitset_words(knights);
}

static void join_lines(const pz_tour_move_graph *graph, size_t words, uint64_t *places) {
    for (uint32_t line = 0; line < graph->lines; line++) {
        uint64_t *all = places + (64 + line) * words;
        memset(all, 0, words * sizeof *all);
        for (uint32_t i = 0; i < (line < graph->short_lines ? 4U : 8U); i += 4) {
            const uint8_t *on = &graph->members[line][i];
            const uint64_t *a = places + on[0] * words, *b = places + on[1] * words;
            const uint64_t *c = places + on[2] * words, *d = places + on[3] * words;
            for (size_t word = 0; word < words; word++)
                all[word] |= a[word] | b[word] | c[word] | d[word];
        }
    }
}

static void arrive(const uint8_t exits[4], uint32_t visits, size_t words, const uint64_t *places,
                   uint64_t *reached) {
    const uint64_t *a = places + exits[0] * words, *b = places + exits[1] * words;
    const uint64_t *c = places + exits[2] * words, *d = places + exits[3] * words;
    const size_t high = visits >> WORD_KNIGHTS;
    for (size_t word = 0; word < words; word++)
        reached[word | high] |= a[word] | b[word] | c[word] | d[word];
    for (uint32_t knight = 0; knight < WORD_KNIGHTS; knight++)
        for (size_t word = high; (visits >> knight & 1) && word < words; word = (word + 1) | high)
            reached[word] =
                (reached[word] | (reached[word] & ~WITH_KNIGHT[knight]) << (1U << knight)) &
                WITH_KNIGHT[knight];
}

static bool has_tour(pz_squares finish, uint32_t knights, const uint64_t *places) {
    const size_t all_knights = ((size_t)1 << knights) - 1;
    while (finish)
        if (places[pz_take_square(&finish) * bitset_words(knights) + all_knights / 64] >>
                all_knights % 64 &
            1)
            return true;
    return false;
}

uint64_t pz_tour_state_count(const pz_tour_board *board, uint64_t *scratch) {
    pz_tour_move_graph graph;
    if (!pz_tour_move_graph_build(&graph, board))
        return 0;
    uint32_t visits[64] = {0}, knights = 0; /* the graph leaves out some knights */
    for (pz_squares rest = board->knights; rest; knights++)
        for (pz_squares beside = pz_around(pz_square_set(pz_take_square(&rest))); beside;)
            visits[pz_take_square(&beside)] |= 1U << knights;

    const size_t words = bitset_words(knights);
    uint64_t *layer = scratch, *previous = scratch + PZ_TOUR_MAX_PLACES * words;
    memset(layer, 0, 64 * words * sizeof *layer);
    memset(previous, 0, 64 * words * sizeof *layer);
    const uint32_t start = visits[board->queen];
    layer[board->queen * words + start / 64] = UINT64_C(1) << start % 64;
    while (!has_tour(graph.finish, knights, layer)) {
        uint64_t *next = previous;
        previous = layer;
        layer = next;
        join_lines(&graph, words, previous);
        for (pz_squares rest = graph.region; rest;) {
            const uint32_t square = pz_take_square(&rest);
            memcpy(layer + square * words, previous + square * words, words * sizeof *layer);
            arrive(graph.exits[square], visits[square], words, previous, layer + square * words);
        }
    }
    uint64_t states = 0;
    for (size_t word = 0; word < 64 * words; word++)
        states += pz_square_count(previous[word]);
    return states;
}
