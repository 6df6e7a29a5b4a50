/* What the queens puzzle makes of bytes and values that come back from a database. */
#include "unit/unit.h"

#include "puzzles/queens/queens.h"

#define BYTES(text) ((pz_bytes){(const uint8_t *)(text), sizeof(text) - 1})

static const pz_puzzle *const queens = &pz_queens_puzzle;
static pz_error error;

static pz_job job_of(const char *kind, pz_bytes subject) {
    return (pz_job){.kind = pz_job_kind_named(kind), .subject = subject};
}

static pz_case board(uint32_t n) {
    return (pz_case){.puzzle = queens, .n = n};
}

static pz_status finish_eight(const char *kind, pz_bytes subject, pz_bytes total) {
    const pz_job job = job_of(kind, subject);
    pz_record record = {.key = board(8)}, *records = &record;
    const pz_status status = queens->finish(&job, total, &records, 1, &error);
    assert_int_equal(status == PZ_OK, record.result.first || record.result.solutions);
    pz_result_free(&record.result);
    return status;
}

static void damaged_totals_give_no_result(void **state) {
    (void)state;
    const pz_bytes eight = BYTES("\x08");
    assert_ok(finish_eight("queens-count", eight, BYTES("\x5c\x04\x00")));
    assert_ok(finish_eight("queens-first", eight, BYTES("1 5 8 6 3 7 2 4\n")));
    const pz_bytes damaged[] = {
        BYTES(""),   BYTES("\x5c\x04"),        BYTES("\x5c\x04\x00\x00"),  BYTES("\x5d\x04\x00"),
        BYTES("\n"), BYTES("1 5 8 6 3 7 2 4"), BYTES("1 5 8 6 3 7 4 2\n"),
    };
    for (size_t i = 0; i < PZ_COUNT_OF(damaged); i++) {
        assert_fails(finish_eight("queens-count", eight, damaged[i]), PZ_FAILED, "damaged");
        assert_fails(finish_eight("queens-first", eight, damaged[i]), PZ_FAILED, "damaged");
    }
    assert_fails(finish_eight("queens-count", BYTES("\x04"), BYTES("\x02\x02\x02")), PZ_FAILED,
                 "the job of n=4");
}

static void damaged_subjects_have_no_shape(void **state) {
    (void)state;
    const pz_bytes subjects[] = {BYTES(""), BYTES("\x1d"), BYTES("\x08\x08")};
    for (size_t i = 0; i < PZ_COUNT_OF(subjects); i++) {
        const pz_job job = job_of("queens-count", subjects[i]);
        pz_job_shape shape;
        assert_fails(job.kind->shape(&job, PZ_ISA_SCALAR, &shape, &error), PZ_FAILED, "damaged");
    }
}

static void larger_counts_cost_more_and_their_units_stay_short(void **state) {
    (void)state;
    double before = 0;
    for (uint32_t n = 0; n <= PZ_QUEENS_MOST_FOR_COUNT; n++) {
        const pz_job job = job_of("queens-count", (pz_bytes){&(uint8_t){(uint8_t)n}, 1});
        pz_job_shape shape;
        assert_ok(job.kind->shape(&job, PZ_ISA_SCALAR, &shape, &error));
        assert_true(shape.seconds >= before);
        assert_true(shape.seconds / (double)shape.units < 0.5);
        before = shape.seconds;
    }
}

static void sums_are_exact_to_64_bits_and_never_wrap(void **state) {
    (void)state;
    const pz_job job = job_of("queens-count", BYTES("\x1c"));
    const pz_bytes two_to_the_62 = BYTES("\x80\x80\x80\x80\x80\x80\x80\x80\x40\x01\x00");
    pz_buffer total = {0};
    pz_buffer_assign(&total, two_to_the_62);
    assert_ok(job.kind->fold(&job, &total, two_to_the_62, &error));
    assert_true(pz_bytes_equal(pz_buffer_bytes(&total),
                               BYTES("\x80\x80\x80\x80\x80\x80\x80\x80\x80\x01\x02\x00")));
    assert_ok(job.kind->fold(&job, &total, two_to_the_62, &error));
    assert_fails(job.kind->fold(&job, &total, two_to_the_62, &error), PZ_FAILED, "damaged");
    pz_buffer_free(&total);
}

static pz_status audit(uint32_t n, char *solutions, char *distinct) {
    const pz_case key = board(n);
    return queens->check_counts(&key, &(pz_result){.solutions = solutions, .distinct = distinct},
                                &error);
}

/* The right values are from OEIS A000170 and A002562. */
static void counts_must_agree_with_the_symmetries(void **state) {
    (void)state;
    assert_ok(audit(1, "1", "1"));
    assert_ok(audit(3, "0", "0"));
    assert_ok(audit(12, "14200", "1787"));
    assert_ok(audit(20, "39029188884", "4878666808"));
    assert_ok(audit(27, "234907967154122528", "29363495934315694"));
    assert_fails(audit(3, "2", "1"), PZ_DISAGREES, "symmetries");
    assert_fails(audit(12, "14208", "1787"), PZ_DISAGREES, "symmetries");
    assert_fails(audit(12, "14200", "1788"), PZ_DISAGREES, "symmetries");
    assert_fails(audit(12, "14200x", "1787"), PZ_DISAGREES, "symmetries");
    assert_fails(audit(12, "14200", NULL), PZ_DISAGREES, "missing");
    assert_fails(audit(27, "234907967154122530", "29363495934315694"), PZ_DISAGREES, "symmetries");
    assert_fails(audit(27, "234907967154122528", "29363495834315694"), PZ_DISAGREES, "symmetries");
}

static void an_overflowed_count_is_recognised(void **state) {
    (void)state;
    const pz_case key = board(19);
    assert_fails(queens->check(&key, &(pz_given_answer){.solutions = "673090552"},
                               &(pz_result){.solutions = "4968057848"}, &error),
                 PZ_DISAGREES, "32-bit");
}

static void a_case_has_only_an_n(void **state) {
    (void)state;
    pz_case key = board(30);
    assert_ok(queens->validate(&key, PZ_WANT_FIRST, &error));
    assert_fails(queens->validate(&key, PZ_WANT_COUNT, &error), PZ_BAD_INPUT, "want=first");
    assert_fails(queens->validate(&key, PZ_WANT_LIST, &error), PZ_BAD_INPUT, "only");
    key.k = 1;
    assert_fails(queens->validate(&key, PZ_WANT_FIRST, &error), PZ_BAD_INPUT, "only");
}

static void a_damaged_first_solution_is_neither_written_nor_trusted(void **state) {
    (void)state;
    const pz_record record = {.key = board(4), .result.first = "1 2 3 4", .wants = PZ_WANT_FIRST};
    assert_fails(queens->write_answer(&record, &(pz_output_options){.out = stdout}, &error),
                 PZ_FAILED, "damaged");
    char *const impostors[] = {"1 2 3 4", "3 1 4 2"};
    for (size_t i = 0; i < PZ_COUNT_OF(impostors); i++)
        assert_fails(queens->check(&record.key, &(pz_given_answer){.first = "2 4 1 3"},
                                   &(pz_result){.first = impostors[i]}, &error),
                     PZ_DISAGREES, "cannot be the first");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_totals_give_no_result),
        cmocka_unit_test(damaged_subjects_have_no_shape),
        cmocka_unit_test(larger_counts_cost_more_and_their_units_stay_short),
        cmocka_unit_test(sums_are_exact_to_64_bits_and_never_wrap),
        cmocka_unit_test(counts_must_agree_with_the_symmetries),
        cmocka_unit_test(an_overflowed_count_is_recognised),
        cmocka_unit_test(a_case_has_only_an_n),
        cmocka_unit_test(a_damaged_first_solution_is_neither_written_nor_trusted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
