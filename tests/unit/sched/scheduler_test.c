#include "unit/unit.h"

#include <math.h>

#include "sched/scheduler.h"
#include "unit/sched/toy.h"

enum { THREADS = 4, MEMORY = 1000, MIB = 1 << 20 };

static const uint64_t ENDLESS = UINT64_C(1) << 50;

static pz_scheduler *start_processes(const pz_process *processes, size_t count) {
    pz_error error;
    pz_scheduler *scheduler;
    toy_peak_memory = toy_clock = 0;
    assert_ok(pz_scheduler_start(processes, count, PZ_ISA_SCALAR, &scheduler, &error));
    return scheduler;
}

static pz_scheduler *start(uint32_t threads) {
    return start_processes(&(pz_process){.threads = threads, .memory = MEMORY}, 1);
}

static void add(pz_scheduler *scheduler, int64_t id, toy *self, double cost) {
    const pz_job job = toy_job(&self);
    pz_scheduler_add(scheduler, id, &job, cost, &(pz_done_ranges){0});
}

static void add_last(pz_scheduler *scheduler, int64_t id, toy *self, double cost) {
    add(scheduler, id, self, cost);
    pz_scheduler_set_max_cost(scheduler, INFINITY);
}

static pz_job_report *run_out(pz_scheduler *scheduler) {
    while (!pz_scheduler_wait(scheduler, 1).idle)
        continue;
    pz_job_report *reports = pz_scheduler_collect(scheduler);
    pz_scheduler_free(scheduler);
    return reports;
}

/* Lets a held toy go on once every thread has its tables, so that none can come too late. */
static void release_when_shared(toy *self) {
    toy_await(&self->started, THREADS);
    self->held = false;
}

/* A worker closes the tables only after it has handed in its unit. */
static void await_end(toy *self) {
    toy_await(&self->finished, self->units);
    toy_await(&self->closed, self->opened);
}

static void assert_whole(const pz_job_report *report, uint64_t units) {
    assert_non_null(report);
    assert_int_equal(report->state, PZ_TASK_FINISHED);
    const toy_total total = toy_read(pz_done_ranges_total(&report->done_ranges));
    assert_int_equal(total.first, 0);
    assert_int_equal(total.end, units);
    assert_int_equal(total.sum, units * (units - 1) / 2);
}

static void runs_each_unit_once_on_one_set_of_tables(void **state) {
    (void)state;
    pz_scheduler *scheduler = start(THREADS);
    toy wide = {.units = 20000, .held = true};
    add_last(scheduler, 1, &wide, 1);
    release_when_shared(&wide);
    pz_job_report *report = run_out(scheduler);
    assert_whole(report, wide.units);
    assert_int_equal(wide.started, wide.units);
    assert_int_equal(wide.opened, 1);
    assert_int_equal(wide.closed, 1);
    pz_job_reports_free(report);
}

static void a_serial_job_goes_on_from_its_total(void **state) {
    (void)state;
    pz_scheduler *scheduler = start(THREADS);
    toy list = {.units = 200, .serial = true, .output_size = 3};
    add_last(scheduler, 1, &list, 1);
    pz_job_report *report = run_out(scheduler);
    assert_whole(report, list.units);
    assert_int_equal(list.opened, 1);
    assert_int_equal(report->outputs.count, list.units);
    for (size_t i = 0; i < list.units; i++) {
        assert_int_equal(report->outputs.items[i].unit, i);
        assert_int_equal(report->outputs.items[i].bytes.data[2], i);
    }
    pz_job_reports_free(report);
}

static void holds_only_a_window_of_many_jobs(void **state) {
    (void)state;
    enum { JOBS = 30000 };
    pz_scheduler *scheduler = start(THREADS);
    toy tiny = {.units = 1};
    size_t added = 0, ended = 0;
    while (ended < JOBS) {
        size_t wanted = pz_scheduler_wait(scheduler, 1).wanted;
        for (; wanted > 0 && added < JOBS; wanted--)
            add(scheduler, (int64_t)++added, &tiny, 1);
        pz_scheduler_set_max_cost(scheduler, added < JOBS ? 1 : INFINITY);
        assert_in_range(added - ended, 1, 2000);
        pz_job_report *reports = pz_scheduler_collect(scheduler);
        for (const pz_job_report *report = reports; report; report = report->next, ended++)
            assert_whole(report, 1);
        pz_job_reports_free(reports);
    }
    pz_scheduler_free(scheduler);
    assert_int_equal(tiny.finished, JOBS);
    assert_int_equal(tiny.closed, tiny.opened);
}

static void takes_the_cheapest_first(void **state) {
    (void)state;
    pz_scheduler *scheduler = start(1);
    toy same = {.units = 3};
    const int64_t ids[] = {3, 1, 5, 4, 2};
    for (size_t i = 0; i < PZ_COUNT_OF(ids); i++)
        add(scheduler, ids[i], &same, (double)ids[i]);
    pz_scheduler_set_max_cost(scheduler, INFINITY);
    pz_job_report *reports = run_out(scheduler);
    int64_t expected = 1;
    for (const pz_job_report *report = reports; report; report = report->next)
        assert_int_equal(report->job_id, expected++);
    assert_int_equal(expected, 6);
    pz_job_reports_free(reports);
}

static void a_cheap_job_overtakes_an_endless_one(void **state) {
    (void)state;
    pz_scheduler *scheduler = start(THREADS);
    toy endless = {.units = ENDLESS}, cheap = {.units = 50};
    add_last(scheduler, 1, &endless, 1e15);
    toy_await(&endless.finished, 100);
    add_last(scheduler, 2, &cheap, 1);
    await_end(&cheap);
    pz_scheduler_halt(scheduler);
    pz_job_report *reports = pz_scheduler_collect(scheduler);
    pz_scheduler_free(scheduler);
    assert_whole(reports, cheap.units);
    assert_int_equal(reports->next->state, PZ_TASK_UNFINISHED);
    assert_in_range(reports->next->done_ranges.count, 1, THREADS + 1);
    pz_job_reports_free(reports);
}

static void a_costly_job_waits_for_those_still_to_come(void **state) {
    (void)state;
    pz_scheduler *scheduler = start(THREADS);
    toy costly = {.units = 5}, cheap = {.units = 5};
    add(scheduler, 1, &costly, 10);
    add(scheduler, 2, &cheap, 1);
    pz_scheduler_set_max_cost(scheduler, 2);
    await_end(&cheap);
    assert_int_equal(costly.started, 0);
    assert_true(pz_scheduler_wait(scheduler, 1).wanted > 0);
    pz_scheduler_set_max_cost(scheduler, INFINITY);
    pz_job_reports_free(run_out(scheduler));
    assert_int_equal(costly.finished, 5);
}

static void resumes_around_saved_units(void **state) {
    (void)state;
    pz_error error;
    pz_scheduler *scheduler = start(THREADS);
    toy half = {.units = 100}, *pointer = &half;
    const pz_job job = toy_job(&pointer);
    pz_done_ranges saved = {0};
    const uint64_t runs[][2] = {{0, 10}, {11, 12}, {60, 100}};
    for (size_t i = 0; i < PZ_COUNT_OF(runs); i++) {
        pz_unit_range range = {.first = runs[i][0], .count = runs[i][1] - runs[i][0]};
        toy_write(&range.result, runs[i][0], runs[i][1]);
        assert_ok(pz_done_ranges_add(&saved, &job, &range, &error));
        pz_buffer_free(&range.result);
    }
    pz_scheduler_add(scheduler, 1, &job, 1, &saved);
    pz_scheduler_set_max_cost(scheduler, INFINITY);
    pz_job_report *report = run_out(scheduler);
    assert_whole(report, 100);
    assert_int_equal(half.started, 49);
    assert_int_equal(report->recent.units, 49);
    pz_job_reports_free(report);
}

static void a_failure_ends_only_its_own_job(void **state) {
    (void)state;
    pz_scheduler *scheduler = start(THREADS);
    toy toys[] = {{.units = 0},
                  {.units = 9, .table_memory = 3 * MIB, .unit_memory = 1},
                  {.units = 9, .no_tables = true},
                  {.units = 9, .failing_unit = THREADS, .held = true},
                  {.units = 9}};
    const char *reasons[] = {"no estimate", "--memory 4M", "no tables", "the unit broke"};
    for (size_t i = 0; i < PZ_COUNT_OF(toys); i++)
        add(scheduler, (int64_t)i + 1, &toys[i], (double)i);
    pz_scheduler_set_max_cost(scheduler, INFINITY);
    pz_job_report *reports = run_out(scheduler);
    size_t count = 0;
    for (const pz_job_report *report = reports; report; report = report->next, count++) {
        if (report->job_id == PZ_COUNT_OF(toys)) {
            assert_whole(report, 9);
        } else {
            assert_int_equal(report->state, PZ_TASK_FAILED);
            assert_non_null(strstr(report->failure, reasons[report->job_id - 1]));
        }
    }
    assert_int_equal(count, PZ_COUNT_OF(toys));
    pz_job_reports_free(reports);
}

static void a_dropped_job_stops_and_is_not_reported(void **state) {
    (void)state;
    pz_scheduler *scheduler = start(THREADS);
    toy stuck = {.units = 99, .held = true};
    add_last(scheduler, 1, &stuck, 1);
    toy_await(&stuck.started, THREADS);
    pz_scheduler_drop(scheduler, 1);
    toy_await(&stuck.closed, 1);
    assert_int_equal(stuck.stopped, THREADS);
    assert_null(run_out(scheduler));
}

static void spare_threads_take_what_fits(void **state) {
    (void)state;
    pz_scheduler *scheduler = start(THREADS);
    toy big = {.units = 10, .table_memory = 200, .unit_memory = 300, .held = true};
    toy small = {.units = 50, .unit_memory = 100};
    add(scheduler, 1, &big, 1);
    add_last(scheduler, 2, &small, 2);
    toy_await(&small.finished, small.units);
    toy_await(&big.started, 2);
    assert_int_equal(big.started, 2);
    big.held = false;
    pz_job_reports_free(run_out(scheduler));
    assert_int_equal(big.finished, big.units);
    assert_in_range(toy_peak_memory, 800, MEMORY);
}

static void an_endless_job_cannot_keep_a_large_one_out(void **state) {
    (void)state;
    pz_scheduler *scheduler = start(THREADS);
    toy endless = {.units = ENDLESS, .table_memory = 100, .unit_memory = 100};
    toy large = {.units = 3, .unit_memory = MEMORY - 50, .held = true};
    add_last(scheduler, 1, &endless, 1e15);
    toy_await(&endless.finished, 100);
    add_last(scheduler, 2, &large, 1);
    toy_await(&endless.closed, 1);
    large.held = false;
    toy_await(&large.finished, large.units);
    toy_await(&endless.opened, 2);
    pz_scheduler_free(scheduler);
    assert_int_equal(endless.closed, endless.opened);
}

static void workers_pause_until_reports_are_collected(void **state) {
    (void)state;
    pz_scheduler *scheduler = start(THREADS);
    toy verbose = {.units = 60, .output_size = MIB, .held = true};
    add_last(scheduler, 1, &verbose, 1);
    release_when_shared(&verbose);
    toy_await(&verbose.finished, 16);
    size_t outputs = 0;
    while (outputs < verbose.units) {
        pz_scheduler_wait(scheduler, 1);
        pz_job_report *report = pz_scheduler_collect(scheduler);
        assert_in_range(report ? report->outputs.count : 0, 0, 16 + THREADS);
        outputs += report ? report->outputs.count : 0;
        pz_job_reports_free(report);
    }
    pz_scheduler_free(scheduler);
    assert_int_equal(verbose.opened, 1);
}

static void collecting_resumes_paused_slots(void **state) {
    (void)state;
    const pz_process processes[] = {{.memory = MEMORY}, {.threads = 1}};
    pz_scheduler *scheduler = start_processes(processes, PZ_COUNT_OF(processes));
    toy verbose = {.units = 2};
    add_last(scheduler, 1, &verbose, 1);
    assert_int_equal(pz_scheduler_next(scheduler, 0), PZ_SLOT_RUN);
    pz_assignment *assignment = pz_scheduler_assignment(scheduler, 0);
    toy_write(&assignment->result, 0, 1);
    memset(pz_buffer_reserve(&assignment->output, 16 * MIB), 0, 16 * MIB);
    assignment->output.size = 16 * MIB;
    pz_scheduler_return(scheduler, 0);
    assert_int_equal(pz_scheduler_next(scheduler, 0), PZ_SLOT_PAUSE);

    const uint64_t epoch = pz_scheduler_epoch(scheduler);
    pz_job_reports_free(pz_scheduler_collect(scheduler));
    assert_int_not_equal(pz_scheduler_epoch(scheduler), epoch);
    assert_int_equal(pz_scheduler_next(scheduler, 0), PZ_SLOT_RUN);
    pz_scheduler_free(scheduler);
}

static void dropping_one_job_leaves_the_others(void **state) {
    (void)state;
    pz_scheduler *scheduler = start(THREADS);
    toy kept = {.units = 5}, dropped = {.units = 5};
    add(scheduler, 1, &kept, 1);
    add(scheduler, 2, &dropped, 2);
    pz_scheduler_drop(scheduler, 3);
    pz_scheduler_drop(scheduler, 2);
    pz_scheduler_set_max_cost(scheduler, INFINITY);
    pz_job_report *report = run_out(scheduler);
    assert_whole(report, kept.units);
    assert_null(report->next);
    assert_int_equal(dropped.started, 0);
    pz_job_reports_free(report);
}

static void processes_share_memory_but_not_tables(void **state) {
    (void)state;
    const pz_process processes[] = {{.threads = 0, .memory = MEMORY},
                                    {.threads = 2},
                                    {.threads = 1},
                                    {.threads = 1, .host = 3, .memory = 500},
                                    {.threads = 1, .host = 4, .memory = 499}};
    pz_scheduler *scheduler = start_processes(processes, PZ_COUNT_OF(processes));
    toy shared = {.units = 4, .table_memory = 400, .unit_memory = 100};
    add_last(scheduler, 1, &shared, 1);
    const pz_slot_action actions[] = {PZ_SLOT_RUN, PZ_SLOT_RUN, PZ_SLOT_FREE_TABLES, PZ_SLOT_RUN,
                                      PZ_SLOT_FREE_TABLES};
    for (size_t slot = 0; slot < PZ_COUNT_OF(actions); slot++)
        assert_int_equal(pz_scheduler_next(scheduler, slot), actions[slot]);

    const uint64_t epoch = pz_scheduler_epoch(scheduler);
    pz_assignment *assignment = pz_scheduler_assignment(scheduler, 3);
    assert_int_equal(assignment->number, 2);
    toy_write(&assignment->result, 2, 3);
    pz_scheduler_return(scheduler, 3);
    assert_int_equal(pz_scheduler_next(scheduler, 3), PZ_SLOT_RUN);
    assert_int_equal(assignment->number, 3);
    assert_int_equal(pz_scheduler_epoch(scheduler), epoch);
    pz_scheduler_free(scheduler);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_each_unit_once_on_one_set_of_tables),
        cmocka_unit_test(a_serial_job_goes_on_from_its_total),
        cmocka_unit_test(holds_only_a_window_of_many_jobs),
        cmocka_unit_test(takes_the_cheapest_first),
        cmocka_unit_test(a_cheap_job_overtakes_an_endless_one),
        cmocka_unit_test(a_costly_job_waits_for_those_still_to_come),
        cmocka_unit_test(resumes_around_saved_units),
        cmocka_unit_test(a_failure_ends_only_its_own_job),
        cmocka_unit_test(a_dropped_job_stops_and_is_not_reported),
        cmocka_unit_test(spare_threads_take_what_fits),
        cmocka_unit_test(an_endless_job_cannot_keep_a_large_one_out),
        cmocka_unit_test(workers_pause_until_reports_are_collected),
        cmocka_unit_test(collecting_resumes_paused_slots),
        cmocka_unit_test(dropping_one_job_leaves_the_others),
        cmocka_unit_test(processes_share_memory_but_not_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
