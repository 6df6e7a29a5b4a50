#include "unit/unit.h"

#include <inttypes.h>

#include "base/clock.h"
#include "base/memory.h"
#include "puzzles/puzzle.h"
#include "unit/store/database.h"
#include "verify/recompute.h"

static size_t rechecked;

/* Never finishes, and gives up once the second method has had its turn. */
static pz_status slow_reference(const pz_case *key, uint32_t wants, const pz_stop *stop,
                                pz_result *result, pz_error *error) {
    (void)key, (void)wants, (void)result;
    while (rechecked == 0 && !pz_stop_raised(stop))
        pz_clock_sleep(0.0001);
    return rechecked == 0 ? pz_stop_check(stop, error) : PZ_OK;
}

static pz_status quick_recheck(const pz_recheck_request *request, pz_check *checks,
                               pz_error *error) {
    (void)error;
    for (size_t i = 0; i < request->count; i++, rechecked++)
        checks[i].outcome = PZ_CHECK_PASSED;
    return PZ_OK;
}

/* With a whole first slice each, these counts would use up all the time. */
static void the_many_counts_of_a_board_leave_time_for_the_second_method(void **state) {
    enum { COUNTS = 400 };
    pz_puzzle puzzle = pz_knights_puzzle;
    puzzle.reference = slow_reference;
    puzzle.recheck = quick_recheck;
    pz_findings findings = {.store = *state, .out = stderr};
    for (uint32_t k = 0; k < COUNTS; k++)
        pz_findings_keep(&findings, &(pz_record){.key = {&puzzle, .m = 30, .n = 30, .k = k},
                                                 .result.solutions = pz_xstrdup("1"),
                                                 .id = k + 1,
                                                 .count_job_id = 1000});
    pz_recompute_summary summary = {0};
    pz_error error;
    assert_ok(pz_recompute(&findings, &(pz_recompute_options){.seconds = 30}, &summary, &error));
    assert_int_equal(summary.rechecked[puzzle.number], COUNTS);
    assert_int_equal(summary.out_of_time + summary.out_of_reach, 0);
    pz_findings_free(&findings);
}

static void note_first_task(void *context, const pz_recompute_task *task) {
    uint32_t *first_side = context;
    *first_side = *first_side ? *first_side : task->record->key.n;
}

/* A172212 is published to n=1000. The counts follow from the formula in its entry. */
static void an_unpublished_result_is_recomputed_first(void **state) {
    static const struct {
        uint32_t n;
        const char *count;
    } results[] = {{5, "233"}, {1001, "4491029471"}, {6, "456"}};
    pz_findings findings = {.store = *state, .out = stderr};
    for (size_t i = 0; i < PZ_COUNT_OF(results); i++)
        pz_findings_keep(&findings,
                         &(pz_record){.key = {&pz_knights_puzzle, 3, results[i].n, .k = 3},
                                      .result.solutions = pz_xstrdup(results[i].count),
                                      .id = (int64_t)i + 1});
    uint32_t first_side = 0;
    const pz_recompute_options options = {30, .on_task = note_first_task, .context = &first_side};
    pz_error error;
    assert_ok(pz_recompute(&findings, &options, &(pz_recompute_summary){0}, &error));
    assert_int_equal(first_side, 1001);
    pz_findings_free(&findings);
}

static void describe_task(void *context, const pz_recompute_task *task) {
    pz_buffer_printf(context, "%s%" PRIu64 " of %" PRIu64 " by %s\n", task->extra ? "extra, " : "",
                     task->ended, task->results, task->method);
}

/* Reaches a first answer, and is stopped before the count. */
static pz_status first_only(const pz_case *key, uint32_t wants, const pz_stop *stop,
                            pz_result *result, pz_error *error) {
    (void)key, (void)stop, (void)error;
    result->first = wants & PZ_WANT_FIRST ? pz_xstrdup("2 4 1 3") : NULL;
    return rechecked == 0 ? PZ_STOPPED : PZ_OK;
}

static void a_result_counts_as_checked_once_all_its_values_are(void **state) {
    pz_puzzle puzzle = pz_queens_puzzle;
    puzzle.reference = first_only;
    puzzle.recheck = quick_recheck;
    rechecked = 0;
    pz_findings findings = {.store = *state, .out = stderr};
    pz_findings_keep(&findings, &(pz_record){.key = {&puzzle, .n = 4},
                                             .result.first = pz_xstrdup("2 4 1 3"),
                                             .result.solutions = pz_xstrdup("2"),
                                             .id = 1});
    PZ_AUTO(pz_buffer) tasks = {0};
    const pz_recompute_options options = {1e6, .on_task = describe_task, .context = &tasks};
    pz_error error;
    assert_ok(pz_recompute(&findings, &options, &(pz_recompute_summary){0}, &error));
    assert_string_equal(pz_buffer_text(&tasks), "0 of 1 by the reference solver\n"
                                                "0 of 1 by a second method\n"
                                                "extra, 1 of 1 by the reference solver\n");
    pz_findings_free(&findings);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_DATABASE(the_many_counts_of_a_board_leave_time_for_the_second_method),
        WITH_DATABASE(a_result_counts_as_checked_once_all_its_values_are),
        WITH_DATABASE(an_unpublished_result_is_recomputed_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
