/* The second check of a queens count, on true totals and on totals of runs that went wrong.
 * tests/cli/test_queens.py has the counts that are too large to repeat. */
#include "unit/unit.h"

#include "puzzles/queens/count_total.h"
#include "puzzles/queens/queens.h"

enum { N = 12 };

static pz_error error;
static const uint8_t subject = N;
static pz_queens_total true_total;
static pz_check check;

static pz_job count_job(void) {
    return (pz_job){.kind = pz_job_kind_named("queens-count"), .subject = {&subject, 1}};
}

/* Folds from the last unit back, so that runs which do not begin at unit 0 are folded too. */
static int run_the_job(void **state) {
    (void)state;
    const pz_job job = count_job();
    pz_buffer later = {0};
    for (uint64_t number = pz_queens_units(N); number-- > 0;) {
        pz_unit unit = {.number = number};
        assert_ok(job.kind->run(&job, NULL, PZ_ISA_SCALAR, &unit, &error));
        if (later.size > 0)
            assert_ok(job.kind->fold(&job, &unit.result, pz_buffer_bytes(&later), &error));
        pz_buffer_free(&later);
        later = unit.result;
    }
    assert_ok(pz_queens_total_add(&true_total, pz_buffer_bytes(&later), &error));
    pz_buffer_free(&later);
    return 0;
}

static pz_status recheck(const pz_queens_total *total, pz_record record, uint64_t memory,
                         double seconds) {
    const pz_job job = count_job();
    const pz_record *records = &record;
    pz_buffer bytes = {0};
    if (total)
        pz_queens_total_write(total, &bytes);
    const pz_recheck_request request = {.job = &job,
                                        .total = pz_buffer_bytes(&bytes),
                                        .records = &records,
                                        .count = 1,
                                        .memory = memory,
                                        .seconds = seconds};
    check = (pz_check){0};
    const pz_status status = pz_queens_puzzle.recheck(&request, &check, &error);
    pz_buffer_free(&bytes);
    return status;
}

static pz_record counted(uint32_t n, char *solutions, char *distinct) {
    return (pz_record){.key = {.puzzle = &pz_queens_puzzle, .n = n},
                       .result = {.solutions = solutions, .distinct = distinct}};
}

static void assert_outcome(pz_check_outcome outcome, const char *words) {
    assert_int_equal(check.outcome, outcome);
    if (!strstr(check.note.message, words))
        fail_msg("\"%s\" lacks \"%s\"", check.note.message, words);
}

static void assert_total(const pz_queens_total *total, pz_check_outcome outcome,
                         const char *words) {
    assert_ok(recheck(total, counted(N, "14200", "1787"), UINT64_MAX, 60));
    assert_outcome(outcome, words);
}

static void a_true_total_passes(void **state) {
    (void)state;
    assert_true(true_total.sums.solutions == 14200);
    assert_total(&true_total, PZ_CHECK_PASSED, "a sample of its run");
    assert_outcome(PZ_CHECK_PASSED, "32 of 32 units");
}

static void a_wrong_entry_in_any_sampled_term_is_found(void **state) {
    (void)state;
    size_t tried = 0;
    for (size_t i = 0; i < true_total.sample_count; i++) {
        pz_queens_total total = true_total;
        pz_queens_term *term = &total.samples[i].term;
        if (term->rows == 0)
            continue;
        ++*(tried++ % 2 ? &term->dark : &term->light);
        assert_total(&total, PZ_CHECK_DISAGREES, "the reference finds");
    }
    assert_true(tried > 10);
}

static void a_small_count_is_repeated_even_if_its_samples_are_right(void **state) {
    (void)state;
    pz_queens_total total = true_total;
    total.sums.solutions += 8;
    assert_ok(recheck(&total, counted(N, "14208", "1788"), UINT64_MAX, 60));
    assert_outcome(PZ_CHECK_DISAGREES, "gives 14200 solutions");
}

static void samples_that_do_not_belong_to_the_total_are_found(void **state) {
    (void)state;
    pz_queens_total total = true_total;
    total.samples[1] = total.samples[0];
    assert_total(&total, PZ_CHECK_DISAGREES, "not those of this count");
    total = true_total;
    total.samples[total.sample_count - 1].unit = UINT64_MAX;
    assert_total(&total, PZ_CHECK_DISAGREES, "not those of this count");
    total = true_total;
    total.sums.solutions -= 8;
    assert_total(&total, PZ_CHECK_DISAGREES, "not those of this count");
    total.sample_count = 0;
    assert_total(&total, PZ_CHECK_DISAGREES, "not those of this count");
}

static void the_limits_of_time_and_memory_are_kept(void **state) {
    (void)state;
    assert_fails(recheck(&true_total, counted(N, "14200", "1787"), UINT64_MAX, 0), PZ_STOPPED,
                 "needs about");
    assert_fails(recheck(NULL, counted(20, "8", "1"), UINT64_MAX, 0.1), PZ_STOPPED, "needs about");
    assert_ok(recheck(&true_total, counted(N, "14200", "1787"), 0, 60));
    assert_outcome(PZ_CHECK_PASSED, "0 of 32 units");
    assert_ok(recheck(NULL, counted(N, "14200", "1787"), 0, 60));
    assert_outcome(PZ_CHECK_NOT_MADE, "of memory");
}

static void a_count_with_no_samples_is_repeated_if_it_is_small(void **state) {
    (void)state;
    assert_total(NULL, PZ_CHECK_PASSED, "the whole count");
    assert_ok(recheck(NULL, counted(N, "14208", "1788"), UINT64_MAX, 60));
    assert_outcome(PZ_CHECK_DISAGREES, "gives 14200 solutions");
    assert_ok(recheck(NULL, counted(21, "314666222712", "39333324973"), UINT64_MAX, 60));
    assert_outcome(PZ_CHECK_NOT_MADE, "no sample");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_true_total_passes),
        cmocka_unit_test(a_wrong_entry_in_any_sampled_term_is_found),
        cmocka_unit_test(a_small_count_is_repeated_even_if_its_samples_are_right),
        cmocka_unit_test(samples_that_do_not_belong_to_the_total_are_found),
        cmocka_unit_test(the_limits_of_time_and_memory_are_kept),
        cmocka_unit_test(a_count_with_no_samples_is_repeated_if_it_is_small),
    };
    return cmocka_run_group_tests(tests, run_the_job, NULL);
}
