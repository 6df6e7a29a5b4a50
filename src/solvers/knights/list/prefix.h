/* A position in the list of boards: the stack of a depth-first search, and the steps that move it.
 *
 * Neighbouring boards of a list mostly differ in the last knight alone. Call the other knights the
 * prefix, and a cell open if it comes after the prefix's last knight and the prefix does not attack
 * it. Each open cell completes one board, and those boards are consecutive: they are a run.
 * Everything that makes, stores or prints a list works a run at a time.
 *
 * Each knight has a level, which holds the open cells that it has not tried yet. A step can skip
 * the first of them, push a knight onto it, or pop the previous knight. Every step keeps the
 * placement legal and moves forward in the list, so the solver and the chunk decoder differ only
 * in who chooses the steps. No step's cost depends on the size of the board. */
#pragma once

#include "solvers/knights/list/graph.h"

typedef struct {
    pz_cell_set open;
    uint32_t left;   /* how many of them there are */
    uint32_t dark;   /* with counts: how many of those have colour 1 */
    uint32_t tried;  /* with counts: how many have been skipped or used */
    uint32_t closed; /* a bit for each `far` cell that this level's knight has closed */
} pz_prefix_level;

typedef struct {
    pz_knights_graph graph;
    uint64_t k;
    uint32_t length; /* of a complete prefix: k - 1 */
    uint32_t depth;  /* knights placed */
    uint32_t kept;   /* those of them that have not moved since the last run was taken */
    uint16_t *knights;
    pz_prefix_level *levels;
    pz_prefix_level *top; /* the level at `depth`: that of the next knight */
    uint64_t *words;      /* what the levels' sets borrow */
} pz_prefix;

/* Boards that follow each other and share a prefix. Valid until the prefix's next step. */
typedef struct {
    const uint16_t *prefix;
    uint32_t kept;    /* knights of the prefix that are as in the run before */
    uint32_t boards;  /* 0 at the end of the list */
    pz_cell_set last; /* its first `boards` cells are where the last knight stands */
} pz_run;

/* Starts before the first board. The prefix may be freed whether or not this succeeds. */
pz_status pz_prefix_init(pz_prefix *prefix, uint32_t m, uint32_t n, uint64_t k, pz_error *error);
void pz_prefix_rewind(pz_prefix *prefix);
void pz_prefix_free(pz_prefix *prefix);

/* From the start, goes to just after the board with these k knights. False if it is not legal. */
bool pz_prefix_resume(pz_prefix *prefix, const uint32_t *knights);

/* The k knights of a run's next board, which is taken out of the run. */
void pz_run_pop(pz_run *run, uint64_t k, uint32_t *knights);

/* How many cells the next knight has yet to try. A step that takes one needs at least one. */
static inline uint32_t pz_prefix_choices(const pz_prefix *prefix) {
    return prefix->top->left;
}

/* The search needs the levels' counts, and the encoder too. Replaying steps is quicker without. */
typedef enum { PZ_WITHOUT_COUNTS, PZ_WITH_COUNTS } pz_counting;

static inline uint32_t pz_prefix_skip(pz_prefix *prefix, pz_counting counting) {
    pz_prefix_level *level = prefix->top;
    const uint32_t cell = pz_cell_set_pop(&level->open);
    level->left--;
    if (counting == PZ_WITH_COUNTS) {
        level->dark -= prefix->graph.at[cell].colour;
        level->tried++;
    }
    return cell;
}

/* The population count of a word with at most four bits set. */
static inline uint32_t pz_count_few_bits(uint64_t bits) {
    const uint64_t two = bits & (bits - 1), three = two & (two - 1), four = three & (three - 1);
    return (uint32_t)((bits != 0) + (two != 0) + (three != 0) + (four != 0));
}

/* Only while the prefix is incomplete. */
static inline __attribute__((always_inline)) void pz_prefix_push(pz_prefix *prefix,
                                                                 pz_counting counting) {
    const uint32_t cell = pz_prefix_skip(prefix, counting);
    const pz_knights_cell *at = &prefix->graph.at[cell];
    pz_prefix_level *level = prefix->top++, *next = level + 1;
    uint32_t lost = pz_count_few_bits(level->open.bits & at->near), closed = 0;
    for (uint32_t i = 0; i < at->far_count; i++) {
        uint64_t *word = &prefix->words[at->far[i] / 64];
        const uint32_t was_open = (*word >> (at->far[i] % 64)) & 1;
        *word &= ~pz_cell_bit(at->far[i]);
        closed |= was_open << i;
        lost += was_open;
    }
    level->closed = closed;
    next->open.bits = level->open.bits & ~at->near;
    next->open.word = level->open.word;
    next->left = level->left - lost;
    if (counting == PZ_WITH_COUNTS) {
        next->dark = level->dark - lost * !at->colour;
        next->tried = 0;
    }
    prefix->knights[prefix->depth++] = (uint16_t)cell;
}

/* Only while depth > 0. */
static inline void pz_prefix_pop(pz_prefix *prefix) {
    const uint32_t depth = --prefix->depth;
    for (uint32_t closed = (--prefix->top)->closed, i = 0; closed; closed >>= 1, i++) {
        const uint32_t cell = prefix->graph.at[prefix->knights[depth]].far[i];
        prefix->words[cell / 64] |= (uint64_t)(closed & 1) << (cell % 64);
    }
    prefix->kept = depth < prefix->kept ? depth : prefix->kept;
}

/* Skips all the choices at once. The level's other fields are invalid afterwards. */
static inline void pz_prefix_exhaust(pz_prefix *prefix) {
    prefix->top->left = 0;
}

/* Takes up to `max` boards of a complete prefix. */
static inline void pz_prefix_take(pz_prefix *prefix, uint64_t max, pz_run *run) {
    pz_prefix_level *level = prefix->top;
    const uint32_t boards = pz_prefix_choices(prefix);
    run->prefix = prefix->knights;
    run->kept = prefix->kept;
    run->boards = max < boards ? (uint32_t)max : boards;
    run->last = (pz_cell_set){level->open.bits, level->open.word, prefix->words};
    prefix->kept = prefix->depth;
    if (max >= boards)
        pz_prefix_exhaust(prefix);
    else
        while (max--)
            pz_prefix_skip(prefix, PZ_WITH_COUNTS);
}
