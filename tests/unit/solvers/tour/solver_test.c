/* The fast tour solver, on every kernel, against known answers and the reference solver. */
#include "unit/unit.h"

#include "solvers/tour/board.h"
#include "solvers/tour/reference.h"
#include "solvers/tour/solver.h"

/* From rows joined by '/', rank 8 first. */
static pz_tour_board board_of(const char *rows) {
    pz_tour_board board = {0};
    for (uint8_t square = 0; square < 64; square++) {
        const char letter = rows[9 * (7 - square % 8) + square / 8];
        board.knights |= (uint64_t)(letter == 'N') << square;
        board.pawns |= (uint64_t)(letter == 'P') << square;
        board.queen = letter == 'Q' ? square : board.queen;
        board.bishop = letter == 'B' ? square : board.bishop;
    }
    return board;
}

static void assert_path(const pz_tour_path *path, const char *names) {
    assert_int_equal(2 * path->stops, strlen(names));
    for (uint32_t stop = 0; stop < path->stops; stop++, names += 2)
        assert_int_equal(path->squares[stop], 8 * (names[0] - 'a') + names[1] - '1');
}

/* Each keeps its memory from board to board, as in a batch. */
static pz_tour_solver solvers[PZ_ISA_COUNT];

static int free_solvers(void **state) {
    (void)state;
    for (pz_isa isa = 0; isa < PZ_ISA_COUNT; isa++)
        pz_tour_solver_free(&solvers[isa]);
    return 0;
}

/* Returns the path that all agree on. */
static pz_tour_path solve_every_way(const pz_tour_board *board) {
    pz_error error;
    pz_tour_path plain, fast;
    assert_ok(pz_tour_validate(board, &error));
    assert_ok(pz_tour_reference(board, NULL, &plain, &error));
    for (pz_isa isa = 0; isa < PZ_ISA_COUNT; isa++) {
        if (!pz_isa_supported(isa))
            continue;
        solvers[isa].isa = isa;
        assert_ok(pz_tour_solver_run(&solvers[isa], board, &fast, &error));
        assert_int_equal(fast.stops, plain.stops);
        assert_memory_equal(fast.squares, plain.squares, plain.stops);
    }
    return plain;
}

static void known_answers(void **state) {
    (void)state;
    static const char *const known[][2] = {
        /* The judge's sample. */
        {".......Q/...P.P../...PNP../..NP.P../......../......../..B...../........", "h8h2e5d4b2"},
        {"B.P...../..P...../PPP..N../......../......../.N...Q../......../........", ""},
        /* The start is a stop, and she may cross it and come back to it. */
        {"......NQ/......BN/......../......../......../......../......../........", "h8"},
        {"......../......../PPPPPPPP/N...Q..N/PBPPPPPP/......../......../........", "e5g5b5"},
        {"......../......../......../......../......../......../BPPPPPPP/QN......", "a1"},
        {"......../......../......../......../......../......../PPPPPPPB/N......Q", "h1b1g1"},
        {"......../......../......../......../......../......../PPPPPPPP/N.....QB", "g1b1g1"},
        /* No knights, and no line wraps from the top of one file to the foot of the next. */
        {".......B/......../......../......../......../......../......../Q.......", "a1g7"},
        {"QP....../PP....../......../......../......../......../......../..B.....", ""},
    };
    for (size_t i = 0; i < PZ_COUNT_OF(known); i++) {
        const pz_tour_board board = board_of(known[i][0]);
        const pz_tour_path path = solve_every_way(&board);
        assert_path(&path, known[i][1]);
    }
}

static void random_boards(void **state) {
    (void)state;
    static const struct {
        uint32_t boards, min_knights, max_knights, max_pawns;
    } kinds[] = {{1500, 0, 8, 36}, {400, 9, 12, 16}, {120, 13, 14, 12}, {8, 15, 20, 4}};
    pz_random random = {2919};
    for (size_t kind = 0; kind < PZ_COUNT_OF(kinds); kind++) {
        const uint32_t fewest = kinds[kind].min_knights;
        uint32_t possible = 0;
        for (uint32_t i = 0; i < kinds[kind].boards; i++) {
            const uint32_t knights = fewest + i % (kinds[kind].max_knights - fewest + 1);
            const uint32_t pawns = pz_random_below(&random, kinds[kind].max_pawns + 1);
            const pz_tour_board board = pz_tour_random_board(&random, knights, pawns);
            assert_int_equal(pz_square_count(board.knights), knights);
            assert_int_equal(pz_square_count(board.pawns), pawns);
            possible += solve_every_way(&board).stops > 0;
        }
        assert_true(possible > kinds[kind].boards / 2);
    }
}

/* Found by hill climbing on the solver's time, and on the tour's length. */
static const struct {
    uint32_t table_knights; /* of the largest table that it needs */
    const char *rows;
} HARD[] = {
    {8, "N..P.P../.PN.P.P./.NP.PNP./NP.NPP.N/NNN..PNN/.P.NP.NB/.P.N.NNQ/P.PPN..."},
    {11, "Q......./...P..B./..N.NPN./.N.N..../..N.NNN./...P.P../PP.....N/N...N.NP"},
    {11, "N..PPPPN/PPN..B../...N..NP/...NPQ../..NN..PN/.P.PNPPN/...PP.../NPN..N.P"},
    {14, "..N...QP/N...N.P./P..PNN../.P..PN.N/.NN.P.N./.NP..PN./.NBPN..N/........"},
    {14, "Q...N..N/PP...NN./.....NN./.N..NP../N.N..NP./.....NPN/.....NN./NBN.P..."},
};

static void hard_boards_reach_every_table(void **state) {
    for (size_t i = 0; i < PZ_COUNT_OF(HARD); i++) {
        const pz_tour_board board = board_of(HARD[i].rows);
        free_solvers(state);
        solve_every_way(&board);
        assert_int_equal(solvers[PZ_ISA_SCALAR].size, pz_tour_memory(HARD[i].table_knights));
    }
}

/* Small changes to a hard board give more boards that need the larger tables. */
static void neighbours_of_hard_boards(void **state) {
    (void)state;
    for (size_t i = 1; i <= 2; i++) {
        pz_tour_board board = board_of(HARD[i].rows);
        for (pz_squares starts = pz_tour_empty(&board); starts;) {
            board.queen = (uint8_t)pz_take_square(&starts);
            solve_every_way(&board);
        }
    }
}

static void both_solvers_stop_when_asked(void **state) {
    (void)state;
    pz_error error;
    pz_tour_path path;
    pz_stop stop = {true};
    pz_tour_solver solver = {.stop = &stop};
    const pz_tour_board board = board_of(HARD[1].rows);
    assert_fails(pz_tour_solver_run(&solver, &board, &path, &error), PZ_STOPPED, "stopped");
    assert_fails(pz_tour_reference(&board, &stop, &path, &error), PZ_STOPPED, "stopped");
    pz_tour_solver_free(&solver);
}

static void public_function_solves_and_validates(void **state) {
    (void)state;
    pz_error error;
    pz_tour_path path;
    assert_ok(pz_tour_solve(&(pz_tour_board){.queen = 0, .bishop = 63}, &path, &error));
    assert_path(&path, "a1g7");
    static const struct {
        pz_tour_board board;
        const char *words;
    } bad[] = {
        {{.queen = 64}, "queen is off the board"},
        {{.bishop = 255}, "bishop is off the board"},
        {{.queen = 5, .bishop = 5}, "one square"},
        {{.knights = 1, .bishop = 1}, "one square"},
        {{.pawns = 2, .bishop = 1}, "one square"},
        {{.knights = 4, .pawns = 4, .bishop = 1}, "one square"},
        {{.knights = 0x1fffff00, .bishop = 1}, "21 knights; the limit is 20"},
    };
    for (size_t i = 0; i < PZ_COUNT_OF(bad); i++)
        assert_fails(pz_tour_solve(&bad[i].board, &path, &error), PZ_BAD_INPUT, bad[i].words);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_answers),
        cmocka_unit_test(random_boards),
        cmocka_unit_test(hard_boards_reach_every_table),
        cmocka_unit_test(neighbours_of_hard_boards),
        cmocka_unit_test(both_solvers_stop_when_asked),
        cmocka_unit_test(public_function_solves_and_validates),
    };
    return cmocka_run_group_tests(tests, NULL, free_solvers);
}
