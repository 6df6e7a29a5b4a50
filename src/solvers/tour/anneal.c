/* Simulated annealing on boards. A step swaps two squares, or adds or removes a pawn. It is kept if
 * the score falls by no more than a random tolerance, which shrinks to nothing by the last step.
 *
 * `generate` promises the same boards for a seed everywhere. So scores are exact properties of a
 * board, all arithmetic is in integers, the number of steps is fixed, and none of this may change
 * once it is released. */
#include "solvers/tour/anneal.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include "solvers/tour/solver.h"
#include "solvers/tour/state_count.h"

enum {
    RANDOM_DRAWS = 1000,      /* before a board with a tour is searched for */
    TRIES_PER_STEP = 16,      /* to find a change that leaves a tour */
    FULL_SEARCH_KNIGHTS = 14, /* each further knight doubles the cost of counting states */
};

static const struct {
    uint32_t steps;
    uint32_t temperature; /* the typical tolerance at the start, in thousandths of the score */
    uint32_t pawns;       /* a good number to start from */
} SCHEDULES[] = {
    [PZ_TOUR_POSSIBLE] = {200000, 60, 0},
    [PZ_TOUR_MANY_MOVES] = {60000, 12, 20},
    [PZ_TOUR_MANY_STATES] = {5000, 30, 0},
};

typedef struct {
    pz_random *random;
    uint64_t pawn_counts;
    pz_tour_solver solver;
    uint64_t *scratch; /* for counting states */
} annealer;

static bool has_tour(const pz_tour_board *board) {
    return !pz_tour_out_of_reach(board, pz_tour_region(board));
}

static pz_status score_of(annealer *self, pz_tour_goal goal, const pz_tour_board *board,
                          uint64_t *score, pz_error *error) {
    if (goal == PZ_TOUR_POSSIBLE) { /* the pieces within reach, and then the squares */
        const pz_squares region = pz_tour_region(board);
        const pz_squares targets = board->knights | pz_square_set(board->bishop);
        *score = 2 * pz_square_count(targets & pz_around(region)) + pz_square_count(region);
    } else if (goal == PZ_TOUR_MANY_MOVES) {
        pz_tour_path path;
        PZ_TRY(pz_tour_solver_run(&self->solver, board, &path, error));
        *score = path.stops;
    } else {
        *score = pz_tour_state_count(board, self->scratch);
    }
    return PZ_OK;
}

static pz_squares swap_in(pz_squares squares, uint32_t a, uint32_t b) {
    return (squares >> a ^ squares >> b) & 1 ? squares ^ pz_square_set(a) ^ pz_square_set(b)
                                             : squares;
}

static pz_tour_board swap_squares(const pz_tour_board *board, uint32_t a, uint32_t b) {
    return (pz_tour_board){
        .knights = swap_in(board->knights, a, b),
        .pawns = swap_in(board->pawns, a, b),
        .queen = (uint8_t)pz_first_square(swap_in(pz_square_set(board->queen), a, b)),
        .bishop = (uint8_t)pz_first_square(swap_in(pz_square_set(board->bishop), a, b)),
    };
}

/* A quarter of the changes add or remove a pawn, if the new number is allowed. The others move a
 * piece, mostly to a neighbouring square, swapping it with whatever is there. */
static pz_tour_board random_change(const annealer *self, const pz_tour_board *board) {
    const pz_squares others =
        board->knights | pz_square_set(board->queen) | pz_square_set(board->bishop);
    const uint32_t kind = pz_random_below(self->random, 4);
    if (kind == 0) {
        pz_tour_board changed = *board;
        changed.pawns ^= pz_square_set(pz_random_member(self->random, ~others));
        if (self->pawn_counts >> pz_square_count(changed.pawns) & 1)
            return changed;
    }
    const uint32_t from = pz_random_member(self->random, others | board->pawns);
    const pz_squares near = kind > 1 ? pz_around(pz_square_set(from)) : UINT64_MAX;
    return swap_squares(board, from, pz_random_member(self->random, near & ~pz_square_set(from)));
}

/* Roughly exponential: each further multiple of the temperature is half as likely. */
static uint64_t tolerance(pz_random *random, uint64_t score, uint64_t temperature,
                          uint64_t steps_left, uint64_t steps) {
    const uint64_t whole = pz_first_square(pz_random_next(random) | UINT64_C(1) << 32);
    const uint64_t in_256ths = 256 * whole + pz_random_below(random, 256);
    return score * in_256ths * temperature * steps_left / (256 * 1000 * steps);
}

/* Replaces the board by the best that it meets. Towards a hard goal, it must start with a tour. */
static pz_status anneal(annealer *self, pz_tour_goal goal, uint32_t steps, pz_tour_board *best,
                        pz_error *error) {
    pz_tour_board current = *best;
    uint64_t score;
    PZ_TRY(score_of(self, goal, &current, &score, error));
    uint64_t best_score = score;
    for (uint32_t left = steps; left > 0; left--) {
        pz_tour_board next = random_change(self, &current);
        if (goal == PZ_TOUR_POSSIBLE && has_tour(&next)) {
            *best = next;
            break;
        }
        for (uint32_t tries = 1; goal != PZ_TOUR_POSSIBLE && !has_tour(&next); tries++)
            next = tries < TRIES_PER_STEP ? random_change(self, &current) : current;
        uint64_t next_score;
        PZ_TRY(score_of(self, goal, &next, &next_score, error));
        if (next_score + tolerance(self->random, score, SCHEDULES[goal].temperature, left, steps) <
            score)
            continue;
        current = next;
        score = next_score;
        if (score > best_score) {
            *best = current;
            best_score = score;
        }
    }
    return PZ_OK;
}

/* Redrawing keeps the boards uniform. Only crowded ones, which seldom have a tour, need more. */
static pz_status find_possible(annealer *self, uint32_t knights, uint32_t pawns,
                               pz_tour_board *board, pz_error *error) {
    for (uint32_t draw = 0; draw < RANDOM_DRAWS; draw++) {
        *board = pz_tour_random_board(self->random, knights, pawns);
        if (has_tour(board))
            return PZ_OK;
    }
    PZ_TRY(anneal(self, PZ_TOUR_POSSIBLE, SCHEDULES[PZ_TOUR_POSSIBLE].steps, board, error));
    if (has_tour(board))
        return PZ_OK;
    return PZ_FAIL(error, PZ_BAD_INPUT,
                   "found no board with %" PRIu32 " knights and %" PRIu32 " pawns that has a tour",
                   knights, pawns);
}

static uint32_t nearest_count(uint64_t counts, uint32_t wanted) {
    uint32_t nearest = pz_take_square(&counts);
    while (counts) {
        const uint32_t count = pz_take_square(&counts);
        if (abs((int32_t)(count - wanted)) < abs((int32_t)(nearest - wanted)))
            nearest = count;
    }
    return nearest;
}

pz_status pz_tour_find_board(pz_random *random, pz_tour_goal goal, uint32_t knights,
                             uint64_t pawn_counts, pz_tour_board *board, pz_error *error) {
    assert(pawn_counts != 0 && knights <= PZ_TOUR_MOST_KNIGHTS);
    annealer self = {.random = random, .pawn_counts = pawn_counts};
    PZ_TRY(find_possible(&self, knights, nearest_count(pawn_counts, SCHEDULES[goal].pawns), board,
                         error));
    if (goal == PZ_TOUR_POSSIBLE)
        return PZ_OK;
    PZ_TRY(pz_isa_choose(&self.solver.isa, error));
    uint32_t steps = SCHEDULES[goal].steps;
    if (goal == PZ_TOUR_MANY_STATES) {
        steps >>= knights > FULL_SEARCH_KNIGHTS ? knights - FULL_SEARCH_KNIGHTS : 0;
        self.scratch = malloc(pz_tour_state_count_words(knights) * sizeof *self.scratch);
        if (!self.scratch)
            return PZ_FAIL(error, PZ_FAILED, "out of memory for counting the states of a tour");
    }
    const pz_status status = anneal(&self, goal, steps, board, error);
    assert(has_tour(board));
    pz_tour_solver_free(&self.solver);
    free(self.scratch);
    return status;
}
