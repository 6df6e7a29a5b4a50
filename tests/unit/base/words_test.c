#include "unit/unit.h"

#include "base/words.h"

static const char *const WORDS[] = {"input", "in", "out", "in", NULL};

static void the_first_whole_word_is_found_in_any_case(void **state) {
    (void)state;
    assert_int_equal(pz_find_word("Input", 5, WORDS), 0);
    assert_int_equal(pz_find_word("INPUT", 2, WORDS), 1);
    assert_true(pz_is_one_of("OUT", WORDS));
}

static void a_prefix_or_a_longer_word_is_not(void **state) {
    (void)state;
    assert_int_equal(pz_find_word("input", 3, WORDS), PZ_NOT_FOUND);
    assert_false(pz_is_one_of("output", WORDS));
    assert_false(pz_is_one_of("", WORDS));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_whole_word_is_found_in_any_case),
        cmocka_unit_test(a_prefix_or_a_longer_word_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
