/* The numbers and quotations that all the puzzles' readers share. */
#include "unit/unit.h"

#include "puzzles/scan.h"

static void numbers_are_digits_alone(void **state) {
    (void)state;
    uint64_t value;
    assert_string_equal(pz_scan_number("0042x", &value), "x");
    assert_int_equal(value, 42);
    assert_string_equal(pz_scan_number(" -7", &value), " -7");
    assert_int_equal(value, 0);
    assert_string_equal(pz_scan_number("18446744073709551620", &value), "");
    assert_int_equal(value, UINT64_MAX);
    assert_true(pz_is_number("07") && !pz_is_number("") && !pz_is_number("7 "));
    assert_true(pz_is_negative("-7") && !pz_is_negative("-") && !pz_is_negative("7"));
}

static void a_long_quotation_is_cut_between_characters(void **state) {
    (void)state;
    enum { ROOM = sizeof(pz_quotation) - 1 };
    assert_string_equal(pz_quote("one, two", ",").text, "one");
    char text[2 * ROOM] = {0};
    memset(text, 'x', ROOM);
    assert_string_equal(pz_quote(text, "").text, text);
    memcpy(text + ROOM - 4, "\u20ac\u20ac", sizeof "\u20ac\u20ac");
    assert_string_equal(pz_quote(text, "").text + ROOM - 5, "x...");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_digits_alone),
        cmocka_unit_test(a_long_quotation_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
