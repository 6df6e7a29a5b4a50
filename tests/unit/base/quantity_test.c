#include "unit/unit.h"

#include <math.h>

#include "base/quantity.h"

static void counts_are_grouped(void **state) {
    (void)state;
    assert_string_equal(pz_format_count(0).text, "0");
    assert_string_equal(pz_format_count(999).text, "999");
    assert_string_equal(pz_format_count(1000).text, "1,000");
    assert_string_equal(pz_format_count(UINT64_MAX).text, "18,446,744,073,709,551,615");
    assert_string_equal(pz_format_amount(1, "case").text, "1 case");
    assert_string_equal(pz_format_amount(2500, "case").text, "2,500 cases");
}

typedef struct {
    double value;
    const char *text;
} spelling;

static void sizes_and_times_round_into_the_next_unit(void **state) {
    (void)state;
    const spelling sizes[] = {{1, "1 byte"},           {1023, "1,023 bytes"},
                              {1024, "1.0 KiB"},       {10239, "10 KiB"},
                              {1048575, "1.0 MiB"},    {2.8e9, "2.6 GiB"},
                              {1e30, "1.0e+30 bytes"}, {INFINITY, "over 1e308 bytes"}};
    for (size_t i = 0; i < PZ_COUNT_OF(sizes); i++)
        assert_string_equal(pz_format_size(sizes[i].value).text, sizes[i].text);
    const spelling times[] = {{-1, "0.0 s"},
                              {0.42, "0.4 s"},
                              {9.99, "10 s"},
                              {720, "12 min"},
                              {3599, "1 h"},
                              {12000, "3 h 20 min"},
                              {86400, "24 h"},
                              {864000, "10 days"},
                              {1.3e9, "41 years"},
                              {1e20, "3.2e+12 years"},
                              {INFINITY, "over 1e300 years"}};
    for (size_t i = 0; i < PZ_COUNT_OF(times); i++)
        assert_string_equal(pz_format_duration(times[i].value).text, times[i].text);
}

static void counts_are_read_exactly(void **state) {
    (void)state;
    pz_error error;
    uint64_t count;
    assert_ok(pz_parse_count("50,000,000,000", &count, &error));
    assert_int_equal(count, 50000000000);
    assert_ok(pz_parse_count("18446744073709551615", &count, &error));
    assert_int_equal(count, UINT64_MAX);
    assert_fails(pz_parse_count("18446744073709551616", &count, &error), PZ_BAD_INPUT, "too large");
    const char *bad[] = {"", "-1", "1,5", "1,0000", "1234,567", ",100", "1,000_000", "1e3", "1.0"};
    for (size_t i = 0; i < PZ_COUNT_OF(bad); i++)
        assert_fails(pz_parse_count(bad[i], &count, &error), PZ_BAD_INPUT, "whole number");
}

static void sizes_are_read_in_powers_of_two(void **state) {
    (void)state;
    pz_error error;
    uint64_t bytes;
    const spelling good[] = {{100, "100"},     {100, "100B"}, {0x8p30, "8G"}, {0x1.8p30, "1.5GiB"},
                             {0x5p20, "5 mb"}, {512, ".5k"},  {0xfp60, "15E"}};
    for (size_t i = 0; i < PZ_COUNT_OF(good); i++) {
        assert_ok(pz_parse_size(good[i].text, &bytes, &error));
        assert_int_equal(bytes, (uint64_t)good[i].value);
    }
    assert_fails(pz_parse_size("16E", &bytes, &error), PZ_BAD_INPUT, "too large");
    const char *bad[] = {"", "G", "-1G", "8X", "8Gx", "inf", "1,5G", "0x10", "."};
    for (size_t i = 0; i < PZ_COUNT_OF(bad); i++)
        assert_fails(pz_parse_size(bad[i], &bytes, &error), PZ_BAD_INPUT, "expected a size");
}

static void times_need_their_unit(void **state) {
    (void)state;
    pz_error error;
    double seconds;
    const spelling good[] = {{0.5, "0.5s"},        {5400, "90m"},      {5400, "1h30m"},
                             {5400, "1 h 30 min"}, {28800, "8 Hours"}, {172800, "2d"}};
    for (size_t i = 0; i < PZ_COUNT_OF(good); i++) {
        assert_ok(pz_parse_duration(good[i].text, &seconds, &error));
        assert_true(seconds == good[i].value);
    }
    assert_fails(pz_parse_duration("99999d", &seconds, &error), PZ_BAD_INPUT, "too long");
    const char *bad[] = {"", "8", "1h30", "h", "-1h", "5ms", "3 months", "07:00"};
    for (size_t i = 0; i < PZ_COUNT_OF(bad); i++)
        assert_fails(pz_parse_duration(bad[i], &seconds, &error), PZ_BAD_INPUT, "with its unit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_are_grouped),
        cmocka_unit_test(sizes_and_times_round_into_the_next_unit),
        cmocka_unit_test(counts_are_read_exactly),
        cmocka_unit_test(sizes_are_read_in_powers_of_two),
        cmocka_unit_test(times_need_their_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
