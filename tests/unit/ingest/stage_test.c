/* The limit on cases, tested on a stage that starts nearly full. */
#include "unit/unit.h"

#include "ingest/stage.h"
#include "unit/io/memory_stream.h"

static pz_error error;

static pz_status stage_text(pz_stage *stage, const char *text) {
    pz_stream *stream = open_memory("f", (pz_bytes){(const uint8_t *)text, strlen(text)}, SIZE_MAX);
    pz_lines *lines;
    pz_buffer notices = {0};
    pz_staged *staged;
    assert_ok(pz_lines_open(stream, &lines, &error));
    const pz_status status = pz_stage_file(stage, lines, NULL, &notices, &staged, &error);
    pz_buffer_free(&notices);
    pz_lines_close(lines);
    pz_stream_close(stream);
    return status;
}

static void the_case_past_the_limit_is_refused_at_its_line(void **state) {
    (void)state;
    static const char *const files[] = {"3 3 1\n3 3 2\n3 3 3\n", "n\n4\n5..6\n"};
    for (size_t i = 0; i < PZ_COUNT_OF(files); i++) {
        pz_stage stage = {.cases = PZ_MAX_CASES - 2};
        assert_fails(stage_text(&stage, files[i]), PZ_BAD_INPUT,
                     "f:3: more than the limit of 10,000,000 cases");
        assert_null(strstr(error.message + 1, "f:3"));
        assert_true(stage.overflowed);
        assert_int_equal(stage.count, 0);
        pz_stage_free(&stage);
    }
}

static void the_limit_itself_is_taken(void **state) {
    (void)state;
    pz_stage stage = {.cases = PZ_MAX_CASES - 2};
    assert_ok(stage_text(&stage, "3 3 1\n3 3 2\n"));
    assert_int_equal(stage.cases, PZ_MAX_CASES);
    pz_stage_free(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_case_past_the_limit_is_refused_at_its_line),
        cmocka_unit_test(the_limit_itself_is_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
