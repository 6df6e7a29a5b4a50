/* What every puzzle promises through its table, for cases that no command would hand it. */
#include "unit/unit.h"

#include "puzzles/puzzle.h"

static pz_error error;

static const struct {
    pz_case key;
    const char *name, *input;
    uint32_t foreign_want;
} EXAMPLES[] = {
    {{&pz_tour_puzzle, .board = {2, 4, 7 << 8 | 56}},
     "tour Q......./......../......../......../......../P......./N......./.......B",
     "Q.......\n........\n........\n........\n........\nP.......\nN.......\n.......B\n\n",
     PZ_WANT_COUNT},
    {{&pz_queens_puzzle, .n = 8}, "queens n=8", "8\n", PZ_WANT_LIST},
    {{&pz_knights_puzzle, 3, 4, .k = 5}, "knights m=3 n=4 k=5", "3 4 5\n", PZ_WANT_FIRST},
};

static void a_case_is_named_and_written(void **state) {
    (void)state;
    for (size_t i = 0; i < PZ_COUNT_OF(EXAMPLES); i++) {
        const pz_case *key = &EXAMPLES[i].key;
        pz_buffer name = {0};
        key->puzzle->describe(key, &name);
        assert_string_equal(pz_buffer_text(&name), EXAMPLES[i].name);
        pz_buffer_free(&name);

        char input[100] = {0};
        FILE *out = fmemopen(input, sizeof input, "w");
        key->puzzle->write_case(key, out);
        assert_int_equal(fclose(out), 0);
        assert_string_equal(input, EXAMPLES[i].input);
    }
}

static void the_want_of_another_puzzle_is_refused(void **state) {
    (void)state;
    for (size_t i = 0; i < PZ_COUNT_OF(EXAMPLES); i++) {
        const pz_case *key = &EXAMPLES[i].key;
        const pz_puzzle *puzzle = key->puzzle;
        assert_ok(puzzle->validate(key, puzzle->judge_wants, &error));
        assert_int_equal(puzzle->validate(key, EXAMPLES[i].foreign_want, &error), PZ_BAD_INPUT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_case_is_named_and_written),
        cmocka_unit_test(the_want_of_another_puzzle_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
