/* A place in the list of boards, and the three steps that move it.
 *
 * Neighbouring boards of a list mostly differ in the last knight alone. Call the other knights the
 * stem, and a cell open if it comes after the stem's last knight and the stem does not attack it.
 * Then each open cell completes one board, and those boards follow each other: they are a run.
 * Everything that makes, stores or prints a list works a run at a time.
 *
 * Each knight has a level, which holds the open cells that it has not tried yet. A step can pass
 * the first of them, place the knight there, or lift the knight before. Every step keeps the
 * placement legal and moves forward in the list, so the solver and the chunk decoder differ only
 * in who chooses the steps. No step's cost depends on the size of the board. */
#ifndef PZ_SOLVERS_KNIGHTS_LIST_PREFIX_H
#define PZ_SOLVERS_KNIGHTS_LIST_PREFIX_H

#include "solvers/knights/list/graph.h"

typedef struct {
    pz_cell_set open;
    uint32_t left;   /* how many of them there are */
    uint32_t dark;   /* a tally: how many of those have colour 1 */
    uint32_t tried;  /* a tally: how many have been passed or placed on */
    uint32_t closed; /* a bit for each `far` cell that this level's knight has closed */
} pz_stem_level;

typedef struct {
    pz_knights_graph graph;
    uint64_t k;
    uint32_t length; /* of a whole stem: k - 1 */
    uint32_t depth;  /* knights that stand */
    uint32_t kept;   /* those of them that have not moved since the last run was taken */
    uint16_t *knights;
    pz_stem_level *levels;
    pz_stem_level *top; /* the level at `depth`: that of the next knight */
    uint64_t *words;    /* what the levels' sets borrow */
} pz_stem;

/* Boards that follow each other and share a stem. Valid until the stem's next step. */
typedef struct {
    const uint16_t *stem;
    uint32_t kept;    /* knights of the stem that are as in the run before */
    uint32_t boards;  /* 0 at the end of the list */
    pz_cell_set last; /* its first `boards` cells are where the last knight stands */
} pz_run;

/* Starts before the first board. The stem may be freed whether or not this succeeds. */
pz_status pz_stem_init(pz_stem *stem, uint32_t m, uint32_t n, uint64_t k, pz_error *error);
void pz_stem_rewind(pz_stem *stem);
void pz_stem_free(pz_stem *stem);

/* From the start, goes to just after the board with these k knights. False if it is not legal. */
bool pz_stem_resume(pz_stem *stem, const uint32_t *knights);

/* The k knights of a run's next board, which is taken out of the run. */
void pz_run_pop(pz_run *run, uint64_t k, uint32_t *knights);

/* How many cells the next knight has yet to try. A step that takes one needs at least one. */
static inline uint32_t pz_stem_choices(const pz_stem *stem) {
    return stem->top->left;
}

/* The search needs the levels' tallies, and the encoder too. Replaying steps is quicker without. */
typedef enum { PZ_UNTALLIED, PZ_TALLIED } pz_tallying;

static inline uint32_t pz_stem_pass(pz_stem *stem, pz_tallying tallying) {
    pz_stem_level *level = stem->top;
    const uint32_t cell = pz_cell_set_pop(&level->open);
    level->left--;
    if (tallying == PZ_TALLIED) {
        level->dark -= stem->graph.at[cell].colour;
        level->tried++;
    }
    return cell;
}

/* Of a word that has four at most. */
static inline uint32_t pz_count_few_bits(uint64_t bits) {
    const uint64_t two = bits & (bits - 1), three = two & (two - 1), four = three & (three - 1);
    return (uint32_t)((bits != 0) + (two != 0) + (three != 0) + (four != 0));
}

/* Only while the stem is not whole. */
static inline __attribute__((always_inline)) void pz_stem_place(pz_stem *stem,
                                                                pz_tallying tallying) {
    const uint32_t cell = pz_stem_pass(stem, tallying);
    const pz_knights_cell *at = &stem->graph.at[cell];
    pz_stem_level *level = stem->top++, *next = level + 1;
    uint32_t lost = pz_count_few_bits(level->open.bits & at->near), closed = 0;
    for (uint32_t i = 0; i < at->far_count; i++) {
        uint64_t *word = &stem->words[at->far[i] / 64];
        const uint32_t was_open = (*word >> (at->far[i] % 64)) & 1;
        *word &= ~pz_cell_bit(at->far[i]);
        closed |= was_open << i;
        lost += was_open;
    }
    level->closed = closed;
    next->open.bits = level->open.bits & ~at->near;
    next->open.word = level->open.word;
    next->left = level->left - lost;
    if (tallying == PZ_TALLIED) {
        next->dark = level->dark - lost * !at->colour;
        next->tried = 0;
    }
    stem->knights[stem->depth++] = (uint16_t)cell;
}

/* Only while a knight stands. */
static inline void pz_stem_lift(pz_stem *stem) {
    const uint32_t depth = --stem->depth;
    for (uint32_t closed = (--stem->top)->closed, i = 0; closed; closed >>= 1, i++) {
        const uint32_t cell = stem->graph.at[stem->knights[depth]].far[i];
        stem->words[cell / 64] |= (uint64_t)(closed & 1) << (cell % 64);
    }
    stem->kept = depth < stem->kept ? depth : stem->kept;
}

/* Passes all the choices at once. What the level holds is of no use afterwards. */
static inline void pz_stem_exhaust(pz_stem *stem) {
    stem->top->left = 0;
}

/* Takes up to `most` boards of a whole stem. */
static inline void pz_stem_take(pz_stem *stem, uint64_t most, pz_run *run) {
    pz_stem_level *level = stem->top;
    const uint32_t boards = pz_stem_choices(stem);
    run->stem = stem->knights;
    run->kept = stem->kept;
    run->boards = most < boards ? (uint32_t)most : boards;
    run->last = (pz_cell_set){level->open.bits, level->open.word, stem->words};
    stem->kept = stem->depth;
    if (most >= boards)
        pz_stem_exhaust(stem);
    else
        while (most--)
            pz_stem_pass(stem, PZ_TALLIED);
}

#endif
