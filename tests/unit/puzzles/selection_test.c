#include "unit/unit.h"

#include "base/random.h"
#include "puzzles/selection.h"

static pz_error error;

static pz_status select_text(const char *text, pz_omissions *omissions, pz_records *records) {
    pz_selector selector;
    *records = pz_records_empty();
    assert_ok(pz_selector_parse(&selector, &text, 1, &error));
    const pz_status status = pz_select_within_limits(&selector, omissions, &records->sink, &error);
    pz_selector_free(&selector);
    return status;
}

static void words_take_their_value_from_each_board(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {"knights n=1,4 k=max-2..max", "0 1 6 7 8 "},
        {"knights n=3 k=0..max", "0 1 2 3 4 5 "},
        {"knights m=2 n=5 k=m,n", "2 5 "},
        {"knights n=2..3 k=5..max", "5 "},
        {"knights n=3 k=max+1,n..max-1,4,m-1", "2 3 4 6 "},
        {"knights n=1,3 k=max-3", "2 "},
    };
    pz_records records;
    for (size_t i = 0; i < PZ_COUNT_OF(pairs); i++) {
        pz_buffer found = {0};
        assert_ok(select_text(pairs[i][0], NULL, &records));
        for (size_t j = 0; j < records.count; j++)
            pz_buffer_printf(&found, "%d ", (int)records.items[j].key.k);
        assert_string_equal(pz_buffer_text(&found), pairs[i][1]);
        pz_buffer_free(&found);
        pz_records_free(&records);
    }
    assert_fails(select_text("knights n=3 k=6..max", NULL, &records), PZ_BAD_INPUT, "no case");
    assert_fails(select_text("knights n=3 k=0..all", NULL, &records), PZ_BAD_INPUT, "write 'max'");
    assert_fails(select_text("knights n=3 k=0..mx", NULL, &records), PZ_BAD_INPUT, "mean 'max'");
    assert_fails(select_text("queens n=4..max", NULL, &records), PZ_BAD_INPUT, "no n=4..max");
}

static void a_filter_matches_exactly_the_enumerated_cases(void **state) {
    (void)state;
    static const char *const sides[] = {"n=0..6", "m=2,4..5 n=1..3,6", "m=1 n=5"};
    static const char *const ks[] = {"all",    "2..4", "max-3..max", "m",     "n+2",
                                     "3..max", "m..n", "19",         "max-20"};
    pz_random random = {1};
    for (size_t round = 0; round < 200; round++) {
        pz_buffer words = {0};
        pz_buffer_printf(&words, "knights %s k=1", sides[round % PZ_COUNT_OF(sides)]);
        for (size_t i = 0; i < 2; i++)
            pz_buffer_printf(&words, ",%s", ks[pz_random_below(&random, PZ_COUNT_OF(ks))]);
        const char *text = pz_buffer_text(&words);
        pz_records records;
        pz_selector selector;
        pz_case_filter filter;
        assert_ok(select_text(text, NULL, &records));
        assert_ok(pz_selector_parse(&selector, &text, 1, &error));
        assert_ok(pz_case_filter_init(&filter, &selector, &error));
        size_t next = 0;
        for (uint32_t i = 0; i < 8 * 8 * 24; i++) {
            const pz_case key = {
                .puzzle = &pz_knights_puzzle, .m = i / (8 * 24), .n = i / 24 % 8, .k = i % 24};
            const bool listed =
                next < records.count && pz_case_equal(&records.items[next].key, &key);
            assert_int_equal(pz_case_filter_matches(&filter, &key), listed);
            next += listed;
        }
        assert_int_equal(next, records.count);
        pz_records_free(&records);
        pz_selector_free(&selector);
        pz_buffer_free(&words);
    }
}

static void a_filter_has_no_limits(void **state) {
    (void)state;
    pz_selector selector;
    pz_case_filter filter;
    assert_ok(
        pz_selector_parse(&selector, (const char *[]){"queens n=12..99999999999"}, 1, &error));
    assert_ok(pz_case_filter_init(&filter, &selector, &error));
    assert_true(pz_case_filter_matches(&filter, &(pz_case){&pz_queens_puzzle, .n = 12}));
    assert_false(pz_case_filter_matches(&filter, &(pz_case){&pz_queens_puzzle, .n = 11}));
    assert_false(pz_case_filter_matches(&filter, &(pz_case){&pz_knights_puzzle, .n = 12}));
    pz_selector_free(&selector);
}

/* The binary search for refused cases is compared with asking `validate` about each. */
static void within_limits_keeps_exactly_the_valid_cases(void **state) {
    (void)state;
    pz_omissions omissions = {.allowed = true};
    pz_records records;
    assert_ok(select_text("knights m=3,13,22,23 n=12,40,999 k=0..max+2 want=count", &omissions,
                          &records));
    static const uint32_t rows[] = {3, 13, 22, 23}, cols[] = {12, 40, 999};
    uint64_t next = 0, refused = 0, omitted = 0;
    for (size_t i = 0; i < PZ_COUNT_OF(rows) * PZ_COUNT_OF(cols); i++) {
        pz_case key = {.puzzle = &pz_knights_puzzle, .m = rows[i / 3], .n = cols[i % 3]};
        for (; key.k <= (key.m * key.n + 1) / 2 + 2; key.k++) {
            if (key.puzzle->validate(&key, PZ_WANT_COUNT, NULL) != PZ_OK)
                refused++;
            else
                assert_true(next < records.count &&
                            pz_case_equal(&records.items[next++].key, &key));
        }
    }
    for (size_t i = 0; i < omissions.count; i++)
        omitted += omissions.groups[i].cases;
    assert_int_equal(next, records.count);
    assert_int_equal(omitted, refused);
    assert_in_range(omissions.count, 2, 4);
    pz_records_free(&records);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_take_their_value_from_each_board),
        cmocka_unit_test(a_filter_matches_exactly_the_enumerated_cases),
        cmocka_unit_test(a_filter_has_no_limits),
        cmocka_unit_test(within_limits_keeps_exactly_the_valid_cases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
