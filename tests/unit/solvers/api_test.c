/* What every public function promises about its arguments. */
#include "unit/unit.h"

#include <puzzledb/puzzledb.h>

static pz_error error;

static const pz_tour_board BOARD = {.knights = UINT64_C(1) << 13, .queen = 0, .bishop = 63};

static void a_null_argument_is_named(void **state) {
    (void)state;
    pz_tour_path path;
    assert_fails(pz_tour_solve(NULL, &path, &error), PZ_BAD_INPUT, "'board' is NULL");
    assert_fails(pz_tour_solve(&BOARD, NULL, &error), PZ_BAD_INPUT, "'path' is NULL");
    assert_fails(pz_queens_first(4, NULL, &error), PZ_BAD_INPUT, "'first' is NULL");
    assert_fails(pz_queens_count(4, NULL, &error), PZ_BAD_INPUT, "'counts' is NULL");
    assert_fails(pz_knights_counts(3, 3, 0, 2, NULL, &error), PZ_BAD_INPUT, "'solutions' is NULL");
    assert_fails(pz_knights_list_open(3, 3, 1, NULL, &error), PZ_BAD_INPUT, "'list' is NULL");
    assert_fails(pz_knights_list_seek(NULL, 1, &error), PZ_BAD_INPUT, "'list' is NULL");
}

static void the_error_may_be_null(void **state) {
    (void)state;
    pz_tour_path path;
    pz_queens_solution first;
    pz_queens_counts counts;
    pz_knights_list *list;
    char *ways;
    assert_int_equal(pz_tour_solve(&(pz_tour_board){0}, &path, NULL), PZ_BAD_INPUT);
    assert_int_equal(pz_queens_first(PZ_QUEENS_MOST_FOR_FIRST + 1, &first, NULL), PZ_BAD_INPUT);
    assert_int_equal(pz_queens_count(PZ_QUEENS_MOST_FOR_COUNT + 1, &counts, NULL), PZ_BAD_INPUT);
    assert_int_equal(pz_knights_count(23, 23, 16, &ways, NULL), PZ_BAD_INPUT);
    assert_int_equal(pz_knights_list_open(73, 137, 1, &list, NULL), PZ_BAD_INPUT);
    assert_int_equal(pz_tour_solve(&BOARD, &path, NULL), PZ_OK);
    assert_int_equal(path.stops, 3);
}

static void a_list_that_did_not_open_has_no_boards(void **state) {
    (void)state;
    pz_knights_list *list;
    uint32_t knight;
    assert_fails(pz_knights_list_open(0, 1000001, 0, &list, &error), PZ_BAD_INPUT, "for a side");
    assert_false(pz_knights_list_next(list, &knight));
    pz_knights_list_close(list);
}

static void a_board_can_be_skipped(void **state) {
    (void)state;
    pz_knights_list *list;
    uint32_t knight;
    assert_ok(pz_knights_list_open(1, 2, 1, &list, &error));
    assert_true(pz_knights_list_next(list, NULL));
    assert_true(pz_knights_list_next(list, &knight));
    assert_int_equal(knight, 1);
    assert_false(pz_knights_list_next(list, NULL));
    pz_knights_list_close(list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_null_argument_is_named),
        cmocka_unit_test(the_error_may_be_null),
        cmocka_unit_test(a_list_that_did_not_open_has_no_boards),
        cmocka_unit_test(a_board_can_be_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
