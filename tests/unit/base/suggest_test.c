#include "unit/unit.h"

#include "base/suggest.h"

static const char *const KNOWN[] = {"query", "queens", "sql", "solve", "retry-failed", "m"};

static const char *meant(const char *typed) {
    const char *word = pz_suggest(typed, KNOWN, PZ_COUNT_OF(KNOWN));
    return word ? word : "nothing";
}

static void typos_are_recognised(void **state) {
    (void)state;
    assert_string_equal(meant("qeury"), "query");
    assert_string_equal(meant("queen"), "queens");
    assert_string_equal(meant("slq"), "sql");
    assert_string_equal(meant("SOLVE"), "solve");
    assert_string_equal(meant("sollve"), "solve");
    assert_string_equal(meant("retry"), "retry-failed");
}

static void other_words_are_not(void **state) {
    (void)state;
    char endless[1000] = {0};
    memset(endless, 'q', sizeof endless - 1);
    const char *typed[] = {"", "x", "re", "banana", "sweep", endless};
    for (size_t i = 0; i < PZ_COUNT_OF(typed); i++)
        assert_string_equal(meant(typed[i]), "nothing");
}

static void the_message_gains_a_question(void **state) {
    (void)state;
    pz_error error = {"unknown"};
    pz_error_suggest(&error, "banana", KNOWN, PZ_COUNT_OF(KNOWN));
    pz_error_suggest(&error, "qeury", KNOWN, PZ_COUNT_OF(KNOWN));
    assert_string_equal(error.message, "unknown; did you mean 'query'?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(typos_are_recognised),
        cmocka_unit_test(other_words_are_not),
        cmocka_unit_test(the_message_gains_a_question),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
