/* The search and the seek, against plain backtracking and against each other. */
#include "unit/unit.h"

#include "base/random.h"
#include "solvers/knights/list/prefix.h"
#include "solvers/knights/list/reference.h"
#include "solvers/knights/list/subset_count.h"
#include "solvers/knights/list/unrank.h"
#include "solvers/knights/maximum.h"

static pz_error error;
static uint32_t mine[PZ_KNIGHTS_LIST_MOST_CELLS], theirs[PZ_KNIGHTS_LIST_MOST_CELLS];

static pz_knights_list *open_list(uint32_t m, uint32_t n, uint64_t k) {
    pz_knights_list *list;
    assert_ok(pz_knights_list_open(m, n, k, &list, &error));
    return list;
}

static bool same_boards(uint32_t k) {
    return memcmp(mine, theirs, k * sizeof *mine) == 0;
}

typedef struct {
    pz_knights_list *list;
    uint32_t k, left;
} comparison;

static bool compare_board(void *context, const uint32_t *knights) {
    comparison *with = context;
    assert_ptr_equal(knights, theirs);
    assert_true(pz_knights_list_next(with->list, mine) && same_boards(with->k));
    return --with->left > 0;
}

static void compare_with_reference(uint32_t m, uint32_t n, uint32_t k, uint32_t most) {
    comparison with = {open_list(m, n, k), k, most};
    pz_knights_reference_list(m, n, k, theirs, compare_board, &with);
    for (int again = 0; again < 2 && with.left > 0; again++)
        assert_false(pz_knights_list_next(with.list, mine));
    pz_knights_list_close(with.list);
}

static void small_boards_match_the_reference_for_every_k(void **state) {
    (void)state;
    for (uint32_t m = 0; m <= 12; m++)
        for (uint32_t n = 0; n <= 12 && m * n <= 25; n++)
            for (uint32_t k = 0; k <= m * n + 1; k++)
                compare_with_reference(m, n, k, UINT32_MAX);
}

static void large_boards_start_as_the_reference_does(void **state) {
    (void)state;
    pz_random random = {1};
    for (int trial = 0; trial < 60; trial++) {
        const uint32_t m = 1 + pz_random_below(&random, 40), n = 1 + pz_random_below(&random, 70);
        compare_with_reference(m, n, pz_random_below(&random, m * n > 40 ? 9 : 4), 5000);
    }
    compare_with_reference(9, 9, 3, UINT32_MAX);
    compare_with_reference(2, 150, 2, UINT32_MAX);
}

static void assert_legal(uint32_t m, uint32_t n, uint32_t k, const uint32_t *knights) {
    for (uint32_t i = 0; i < k; i++) {
        bool legal = knights[i] < m * n && (i == 0 || knights[i - 1] < knights[i]);
        for (uint32_t j = i; j-- > 0 && knights[i] - knights[j] <= 2 * n + 1;)
            legal &= !pz_knights_attack(n, knights[j], knights[i]);
        assert_true(legal);
    }
}

/* Boards that are legal, in order and as many as the count are the list. */
static uint64_t count_checked(uint32_t m, uint32_t n, uint32_t k) {
    pz_knights_list *list = open_list(m, n, k);
    uint64_t boards = 0;
    for (; pz_knights_list_next(list, mine); boards++) {
        assert_legal(m, n, k, mine);
        uint32_t same = 0;
        while (same < k && mine[same] == theirs[same])
            same++;
        assert_true(boards == 0 || (same < k && theirs[same] < mine[same]));
        memcpy(theirs, mine, k * sizeof *mine);
    }
    pz_knights_list_close(list);
    return boards;
}

static void full_boards_have_their_known_counts(void **state) {
    (void)state;
    assert_int_equal(count_checked(8, 8, 30), 1122); /* by the frontier count */
    assert_int_equal(count_checked(8, 8, 32), 2);
    assert_int_equal(count_checked(8, 8, 33), 0);
    assert_int_equal(count_checked(12, 12, 71), 148); /* likewise */
    assert_int_equal(count_checked(3, 40, 60), 2);
    assert_int_equal(count_checked(4, 100, 200), 3);
    assert_int_equal(count_checked(20, 20, 200), 2);
    assert_int_equal(count_checked(21, 21, 221), 1);
    assert_int_equal(count_checked(1, 300, 299), 300);
    assert_int_equal(count_checked(2, 36, 36), 10000); /* four paths of 18 cells: (18 / 2 + 1)^4 */
}

static void assert_length(pz_knights_list *list, uint64_t length) {
    assert_ok(pz_knights_list_seek(list, length, &error));
    assert_true(pz_knights_list_next(list, mine));
    assert_false(pz_knights_list_next(list, mine));
    assert_ok(pz_knights_list_seek(list, length + 1, &error));
    assert_false(pz_knights_list_next(list, mine));
}

/* A board and its transpose are searched quite differently, and seeking counts by a third way. */
static void nearly_full_boards_agree_with_their_transposes(void **state) {
    (void)state;
    static const uint32_t boards[][3] = {
        {3, 23, 2}, {4, 35, 1}, {5, 14, 2}, {6, 23, 1}, {7, 10, 3}};
    for (size_t i = 0; i < PZ_COUNT_OF(boards); i++) {
        const uint32_t m = boards[i][0], n = boards[i][1];
        const uint32_t k = (uint32_t)pz_knights_maximum(m, n) - boards[i][2];
        const uint64_t length = count_checked(m, n, k);
        assert_int_equal(count_checked(n, m, k), length);
        pz_knights_list *list = open_list(m, n, k);
        assert_length(list, length);
        pz_knights_list_close(list);
    }
}

static void seeking_finds_the_board_that_walking_does(void **state) {
    (void)state;
    pz_random random = {2};
    for (int trial = 0; trial < 40; trial++) {
        const uint32_t width = 1 + pz_random_below(&random, trial < 34 ? 8 : 16);
        const uint32_t length = width + pz_random_below(&random, 1 + 80 / width);
        const uint32_t m = trial % 2 ? width : length, n = trial % 2 ? length : width;
        const uint32_t k = pz_random_below(&random, (uint32_t)pz_knights_maximum(m, n) + 1);
        pz_knights_list *walked = open_list(m, n, k), *sought = open_list(m, n, k);
        const uint32_t number = 1 + pz_random_below(&random, 60000);
        for (uint32_t i = 1; i < number; i++)
            pz_knights_list_next(walked, theirs);
        assert_ok(pz_knights_list_seek(sought, number, &error));
        for (int i = 0; i < 50; i++) {
            const bool found = pz_knights_list_next(walked, theirs);
            assert_int_equal(pz_knights_list_next(sought, mine), found);
            assert_true(!found || same_boards(k));
        }
        pz_knights_list_close(walked);
        pz_knights_list_close(sought);
    }
}

static void seeking_reaches_the_end_of_long_lists(void **state) {
    (void)state;
    pz_knights_list *list = open_list(8, 8, 8);
    assert_length(list, 379978716); /* OEIS A201540 */
    pz_knights_list_close(list);

    list = open_list(1, 66, 33);
    assert_length(list, 7219428434016265740); /* 66 choose 33 */
    pz_knights_list_close(list);
}

static void seeking_ends_where_the_count_does(void **state) {
    (void)state;
    pz_random random = {3};
    for (int trial = 0; trial < 30; trial++) {
        const uint32_t width = 2 + pz_random_below(&random, 6);
        const uint32_t length = width + pz_random_below(&random, 90 / width - width);
        const uint32_t m = trial % 2 ? width : length, n = trial % 2 ? length : width;
        const uint32_t k = pz_random_below(&random, (uint32_t)pz_knights_maximum(m, n) + 1);
        char *count;
        assert_ok(pz_knights_count(m, n, k, &count, &error));
        pz_knights_list *list = open_list(m, n, k);
        assert_length(list, strtoull(count, NULL, 10));
        pz_knights_list_close(list);
        free(count);
    }
}

static void seeking_works_in_lists_too_long_for_64_bits(void **state) {
    (void)state;
    pz_knights_list *list = open_list(5, 30, 25);
    assert_ok(pz_knights_list_seek(list, INT64_MAX - 100, &error));
    for (int i = 0; i <= 100; i++)
        assert_true(pz_knights_list_next(list, theirs));
    assert_ok(pz_knights_list_seek(list, INT64_MAX, &error));
    assert_true(pz_knights_list_next(list, mine) && same_boards(25));
    assert_legal(5, 30, 25, mine);
    pz_knights_list_close(list);
}

static void the_search_resumes_after_any_board(void **state) {
    (void)state;
    pz_knights_list *list = open_list(9, 8, 35);
    pz_search search;
    assert_ok(pz_search_init(&search, 9, 8, 35, NULL, &error));
    for (bool more = pz_knights_list_next(list, theirs); more;) {
        pz_run run;
        pz_prefix_rewind(&search.prefix);
        assert_true(pz_prefix_resume(&search.prefix, theirs));
        assert_ok(pz_search_next(&search, 1, &run, &error));
        more = pz_knights_list_next(list, theirs);
        assert_int_equal(run.boards, more);
        if (more)
            pz_run_pop(&run, 35, mine);
        assert_true(!more || same_boards(35));
    }
    theirs[0] = 0, theirs[1] = 10; /* a move apart */
    pz_prefix_rewind(&search.prefix);
    assert_false(pz_prefix_resume(&search.prefix, theirs));
    pz_search_free(&search);
    pz_knights_list_close(list);
}

static void limits_are_named(void **state) {
    (void)state;
    pz_knights_list *list;
    assert_fails(pz_knights_list_open(100, 101, 1, &list, &error), PZ_BAD_INPUT, "10,000 cells");
    assert_null(list);
    assert_fails(pz_knights_list_open(65536, 65536, 1, &list, &error), PZ_BAD_INPUT, "10,000");

    list = open_list(30, 30, 200);
    assert_fails(pz_knights_list_seek(list, 0, &error), PZ_BAD_INPUT, "from 1");
    assert_fails(pz_knights_list_seek(list, UINT64_MAX, &error), PZ_BAD_INPUT, "2^63");
    assert_fails(pz_knights_list_seek(list, 1000000000000, &error), PZ_BAD_INPUT, "limit of");
    assert_true(pz_knights_list_next(list, mine));
    assert_int_equal(mine[0], 0);
    pz_knights_list_close(list);

    list = open_list(3, 3, UINT64_MAX);
    assert_false(pz_knights_list_next(list, mine));
    pz_knights_list_close(list);
}

/* One row has no attacks: 67 choose 33 is below 2^64, and 68 choose 34 is not. */
static void subset_counts_saturate(void **state) {
    (void)state;
    for (uint32_t n = 67; n <= 68; n++) {
        pz_prefix prefix;
        pz_subset_counter *counter;
        uint64_t ways;
        assert_ok(pz_prefix_init(&prefix, 1, n, n / 2, &error));
        assert_ok(pz_subset_counter_open(&prefix.graph, &counter, &error));
        assert_ok(pz_subset_count(counter, &prefix.top->open, n / 2, &ways, &error));
        assert_int_equal(ways, n == 67 ? UINT64_C(14226520737620288370) : UINT64_MAX);
        pz_subset_counter_close(counter);
        pz_prefix_free(&prefix);
    }
}

/* One matching follows a set through small changes; a new one gives each true maximum. */
static void a_repaired_matching_agrees_with_a_new_one(void **state) {
    (void)state;
    pz_random random = {11};
    pz_knights_graph graph;
    pz_matching *repaired, *fresh;
    assert_ok(pz_knights_graph_init(&graph, 4, 48, &error));
    assert_ok(pz_matching_open(&graph, &repaired, &error));
    uint64_t words[4] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, 0};
    for (uint32_t round = 0; round < 2000; round++) {
        for (uint32_t changes = pz_random_below(&random, 12); changes > 0; changes--) {
            const uint32_t cell = pz_random_below(&random, graph.cells);
            words[cell / 64] &= ~pz_cell_bit(cell);
            words[cell / 64] |= pz_random_below(&random, 4) ? pz_cell_bit(cell) : 0;
        }
        const pz_cell_set set = {words[0], 0, words};
        assert_ok(pz_matching_open(&graph, &fresh, &error));
        const uint32_t max = pz_matching_max_knights(fresh, &set);
        const uint32_t knights = max - 2 + pz_random_below(&random, 6);
        assert_int_equal(pz_matching_fits(repaired, &set, knights), knights <= max);
        pz_matching_close(fresh);
    }
    pz_matching_close(repaired);
    pz_knights_graph_free(&graph);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_boards_match_the_reference_for_every_k),
        cmocka_unit_test(large_boards_start_as_the_reference_does),
        cmocka_unit_test(full_boards_have_their_known_counts),
        cmocka_unit_test(nearly_full_boards_agree_with_their_transposes),
        cmocka_unit_test(seeking_finds_the_board_that_walking_does),
        cmocka_unit_test(seeking_reaches_the_end_of_long_lists),
        cmocka_unit_test(seeking_ends_where_the_count_does),
        cmocka_unit_test(seeking_works_in_lists_too_long_for_64_bits),
        cmocka_unit_test(the_search_resumes_after_any_board),
        cmocka_unit_test(limits_are_named),
        cmocka_unit_test(a_repaired_matching_agrees_with_a_new_one),
        cmocka_unit_test(subset_counts_saturate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
