/* The knight's graph of a board that is small enough to list, and sets of its cells.
 *
 * Cells are numbered row * n + column. One more, numbered m * n, lies off the board: it is where
 * the last knight stands when there are no knights at all. */
#pragma once

#include <puzzledb/knights_list.h>

#include "base/error.h"
#include "solvers/knights/rules.h"

enum { PZ_MOVES_AHEAD = PZ_KNIGHT_MOVES / 2 };

typedef struct {
    uint64_t near;                   /* the later cells that it attacks within its word of a set */
    uint16_t far[PZ_MOVES_AHEAD];    /* those in later words */
    uint16_t moves[PZ_KNIGHT_MOVES]; /* all that it attacks */
    uint8_t far_count, move_count;
    uint8_t colour; /* 0 or 1; every move changes it */
} pz_knights_cell;

typedef struct {
    uint32_t m, n, cells;
    uint32_t words; /* of a set of cells */
    pz_knights_cell *at;
} pz_knights_graph;

/* Fails with PZ_BAD_INPUT if the board is past the limits of a list. */
pz_status pz_knights_graph_validate(uint32_t m, uint32_t n, pz_error *error);

pz_status pz_knights_graph_init(pz_knights_graph *graph, uint32_t m, uint32_t n, pz_error *error);
void pz_knights_graph_free(pz_knights_graph *graph);

/* A set of cells, to be consumed in increasing order: `bits` stands for word number `word`, the
 * later words are borrowed, and the earlier ones are empty. */
typedef struct {
    uint64_t bits;
    uint32_t word;
    const uint64_t *words;
} pz_cell_set;

static inline uint64_t pz_cell_bit(uint32_t cell) {
    return UINT64_C(1) << (cell % 64);
}

static inline uint64_t pz_cell_set_word(const pz_cell_set *set, uint32_t word) {
    return word > set->word ? set->words[word] : word == set->word ? set->bits : 0;
}

/* Takes the first cell out of a set that is not empty. */
static inline uint32_t pz_cell_set_pop(pz_cell_set *set) {
    while (__builtin_expect(!set->bits, 0))
        set->bits = set->words[++set->word];
    const uint32_t cell = set->word * 64 + (uint32_t)__builtin_ctzll(set->bits);
    set->bits &= set->bits - 1;
    return cell;
}
