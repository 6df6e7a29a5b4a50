#include "unit/unit.h"

#include "base/escape.h"

#define BYTES(literal) ((pz_bytes){(const uint8_t *)(literal), sizeof(literal) - 1})

static void assert_escaped(void (*escape)(pz_buffer *, pz_bytes), pz_bytes text,
                           const char *expected) {
    pz_buffer out = {0};
    escape(&out, text);
    assert_string_equal(pz_buffer_text(&out), expected);
    pz_buffer_free(&out);
}

static void the_terminal_gets_no_controls(void **state) {
    (void)state;
    assert_escaped(pz_escape_terminal, BYTES("şah \\ ♞ 😀"), "şah \\ ♞ 😀");
    assert_escaped(pz_escape_terminal, BYTES("\033[2J\n\t\0\177"), "\\x1b[2J\\n\\t\\x00\\x7f");
    assert_escaped(pz_escape_terminal, BYTES("\302\233 \342\200\250"), "\\u009b \\u2028");
    assert_escaped(pz_escape_lines, BYTES("a\r\n\tb\a"), "a\r\n\tb\\x07");
}

static void invalid_utf8_is_shown_byte_by_byte(void **state) {
    (void)state;
    assert_escaped(pz_escape_terminal, BYTES("caf\351 \200\377"), "caf\\xe9 \\x80\\xff");
    assert_escaped(pz_escape_terminal, BYTES("\300\257"), "\\xc0\\xaf");          /* overlong */
    assert_escaped(pz_escape_terminal, BYTES("\355\240\200"), "\\xed\\xa0\\x80"); /* surrogate */
    assert_escaped(pz_escape_terminal, BYTES("\364\220\200\200"), "\\xf4\\x90\\x80\\x80");
    assert_escaped(pz_escape_terminal, BYTES("\342\231"), "\\xe2\\x99"); /* cut short */
}

static void json_and_markup_stay_well_formed(void **state) {
    (void)state;
    assert_escaped(pz_escape_json, BYTES("\"\\\n\0\351ş"), "\"\\\"\\\\\\n\\u0000\\ufffdş\"");
    assert_escaped(pz_escape_markup, BYTES("<a b='&\"'>\1"),
                   "&lt;a b=&#39;&amp;&quot;&#39;&gt;\\x01");
}

static void shell_words_are_quoted_when_needed(void **state) {
    (void)state;
    const char *pairs[][2] = {{"judge/1.in", "judge/1.in"},
                              {"", "''"},
                              {"my $file", "'my $file'"},
                              {"it's", "$'it\\'s'"},
                              {"a\n\\", "$'a\\n\\\\'"}};
    for (size_t i = 0; i < PZ_COUNT_OF(pairs); i++) {
        pz_buffer out = {0};
        pz_escape_shell(&out, pairs[i][0]);
        assert_string_equal(pz_buffer_text(&out), pairs[i][1]);
        pz_buffer_free(&out);
    }
}

static void width_counts_columns_and_not_bytes(void **state) {
    (void)state;
    assert_int_equal(pz_terminal_width(BYTES("<şah>")), 5);
    assert_int_equal(pz_terminal_width(BYTES("王后")), 4);
    assert_int_equal(pz_terminal_width(BYTES("e\u0301")), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_terminal_gets_no_controls),
        cmocka_unit_test(invalid_utf8_is_shown_byte_by_byte),
        cmocka_unit_test(json_and_markup_stay_well_formed),
        cmocka_unit_test(shell_words_are_quoted_when_needed),
        cmocka_unit_test(width_counts_columns_and_not_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
