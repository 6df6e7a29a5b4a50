/* The hard boards of datasets/judge fail solutions with common mistakes, which the others let pass.
 */
#include "unit/unit.h"

#include <stdio.h>

#include "puzzles/tour/board_text.h"
#include "puzzles/tour/path_text.h"
#include "solvers/tour/board.h"
#include "solvers/tour/state_count.h"

/* The fixed limits of a contestant's breadth-first search. 0 is no limit. */
typedef struct {
    uint32_t moves, path_bytes, queue;
} limits;

typedef struct {
    uint32_t state, parent, moves;
} entry;

enum { STATES = 64 << 14, ANSWER_SIZE = 2 * PZ_TOUR_MOST_STOPS + 2 };
static entry queue[STATES];
static bool seen[STATES];

static void list_moves(const pz_tour_board *board, pz_squares moves[64], uint32_t visits[64]) {
    for (int from = 0; from < 64; from++) {
        for (int direction = 0; direction < 9; direction++) {
            const int files = direction / 3 - 1, ranks = direction % 3 - 1;
            for (int file = from / 8 + files, rank = from % 8 + ranks;
                 (files || ranks) && !((file | rank) & ~7) &&
                 pz_tour_empty(board) >> (8 * file + rank) & 1;
                 file += files, rank += ranks)
                moves[from] |= pz_square_set(8 * file + rank);
        }
        uint32_t knight = 0;
        for (pz_squares rest = board->knights; rest; knight++)
            visits[from] |= (pz_around(pz_square_set(from)) >> pz_take_square(&rest) & 1) << knight;
    }
}

/* Gives up where it meets a limit. Returns how many states are fewer moves away than the tour. */
static uint32_t search(const pz_tour_board *board, limits max, char answer[ANSWER_SIZE]) {
    pz_squares moves[64] = {0};
    uint32_t visits[64] = {0}, knights = pz_square_count(board->knights), closer = 0;
    list_moves(board, moves, visits);
    memset(seen, 0, (size_t)64 << knights);
    queue[0] = (entry){.state = visits[board->queen] * 64 + board->queen};
    seen[queue[0].state] = true;
    snprintf(answer, ANSWER_SIZE, PZ_TOUR_IMPOSSIBLE);
    for (uint32_t head = 0, tail = 1; head < tail; head++) {
        const entry at = queue[head];
        closer = at.moves > queue[closer].moves ? head : closer;
        if (max.moves && at.moves > max.moves)
            return 0;
        if (at.state / 64 == (1U << knights) - 1 &&
            pz_around(pz_square_set(board->bishop)) >> at.state % 64 & 1) {
            for (uint32_t i = head, stop = at.moves + 1; stop-- > 0; i = queue[i].parent)
                memcpy(answer + 2 * stop, pz_name_square(queue[i].state % 64).text, 2);
            answer[2 * at.moves + 2] = '\0';
            if (max.path_bytes)
                answer[max.path_bytes - 1] = '\0';
            return closer;
        }
        for (pz_squares rest = moves[at.state % 64]; rest;) {
            const uint32_t to = pz_take_square(&rest),
                           next = (at.state / 64 | visits[to]) * 64 + to;
            if (seen[next])
                continue;
            if (tail == max.queue)
                return 0;
            seen[next] = true;
            queue[tail++] = (entry){next, head, at.moves + 1};
        }
    }
    return 0;
}

typedef struct {
    uint32_t boards, wrong, min_moves, min_states;
} outcome;

static FILE *open_test(const char *name, const char *ending) {
    char path[100];
    snprintf(path, sizeof path, "datasets/judge/tour/%s.%s", name, ending);
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    return file;
}

static outcome submit(const char *name, limits max) {
    FILE *input = open_test(name, "in"), *answers = open_test(name, "ans");
    outcome result = {.min_moves = UINT32_MAX, .min_states = UINT32_MAX};
    char text[ANSWER_SIZE], expected[ANSWER_SIZE];
    assert_int_equal(fscanf(input, "%9s", text), 1);
    for (; fscanf(answers, "%*s %*s %256s", expected) == 1; result.boards++) {
        pz_tour_pieces pieces = {0};
        pz_tour_board board;
        for (uint32_t rank = 8; rank-- > 0;)
            assert_true(fscanf(input, "%8s", text) == 1 &&
                        pz_tour_pieces_add_row(&pieces, rank, text));
        assert_true(pz_tour_pieces_to_board(&pieces, &board));
        const uint32_t states = search(&board, max, text), moves = pz_tour_moves_in(text);
        result.wrong += strcmp(text, expected) != 0;
        result.min_moves = moves < result.min_moves ? moves : result.min_moves;
        result.min_states = states < result.min_states ? states : result.min_states;
    }
    fclose(input);
    fclose(answers);
    assert_true(result.boards > 0);
    return result;
}

static void a_correct_solution_passes_the_hard_boards(void **state) {
    (void)state;
    const outcome moves = submit("hard-moves", (limits){0});
    const outcome states = submit("hard-states", (limits){0});
    assert_int_equal(moves.wrong + states.wrong, 0);
    assert_true(moves.min_moves >= 45);
    assert_true(states.min_states >= 300000);
}

static void each_weak_solution_fails_every_board_of_a_hard_test(void **state) {
    (void)state;
    const outcome outcomes[] = {submit("hard-moves", (limits){.moves = 25}),
                                submit("hard-moves", (limits){.path_bytes = 64}),
                                submit("hard-states", (limits){.queue = 1 << 18})};
    for (size_t i = 0; i < PZ_COUNT_OF(outcomes); i++)
        assert_int_equal(outcomes[i].wrong, outcomes[i].boards);
}

static void weak_solutions_pass_the_other_tests(void **state) {
    (void)state;
    const char *const names[] = {"sample",     "zero-move", "start-crossing",
                                 "impossible", "14-knight", "random"};
    for (size_t i = 0; i < PZ_COUNT_OF(names); i++)
        assert_int_equal(submit(names[i], (limits){25, 64, 1 << 18}).wrong, 0);
}

static void the_state_count_is_that_of_the_search(void **state) {
    (void)state;
    uint64_t *scratch = malloc(pz_tour_state_count_words(14) * sizeof *scratch);
    pz_random random = {1};
    char answer[ANSWER_SIZE];
    for (uint32_t i = 0; i < 150; i++) {
        const pz_tour_board board = pz_tour_random_board(&random, i % 15, i % 23);
        assert_int_equal(pz_tour_state_count(&board, scratch), search(&board, (limits){0}, answer));
    }
    free(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_correct_solution_passes_the_hard_boards),
        cmocka_unit_test(each_weak_solution_fails_every_board_of_a_hard_test),
        cmocka_unit_test(weak_solutions_pass_the_other_tests),
        cmocka_unit_test(the_state_count_is_that_of_the_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
