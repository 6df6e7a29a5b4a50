/* The scheduler here has two slots and no thread: the test runs its units, and backdates them. */
#include "unit/unit.h"

#include <math.h>

#include "base/clock.h"
#include "crunch/eta.h"
#include "crunch/progress.h"
#include "unit/sched/toy.h"

static const double DAY = 86400; /* so long that the test's own time is nothing beside it */

static void end_unit(pz_scheduler *scheduler, double days) {
    pz_assignment *assignment = pz_scheduler_assignment(scheduler, 0);
    toy_write(&assignment->result, assignment->number, assignment->number + 1);
    assignment->setup = -days * DAY; /* what is taken off the time it was out */
    pz_scheduler_return(scheduler, 0);
}

static void run_unit(pz_scheduler *scheduler, double days) {
    assert_int_equal(pz_scheduler_next(scheduler, 0), PZ_SLOT_RUN);
    end_unit(scheduler, days);
}

static void assert_eta(pz_eta *eta, pz_scheduler *scheduler, double progress, double days_left) {
    pz_eta_update(eta, scheduler);
    assert_int_equal(eta->heartbeat.count, 1);
    assert_true(fabs(eta->heartbeat.jobs[0].progress - progress) < 0.01);
    assert_true(fabs(eta->heartbeat.seconds_left / DAY / days_left - 1) < 0.01);
}

static void timed_units_correct_the_model(void **state) {
    (void)state;
    pz_error error;
    pz_scheduler *scheduler;
    const pz_process processes[] = {{.memory = 1}, {.threads = 2}};
    assert_ok(pz_scheduler_start(processes, 2, PZ_ISA_SCALAR, &scheduler, &error));
    toy ten = {.units = 10, .seconds = 10 * DAY}, longer = {.units = 10, .seconds = 100 * DAY},
        *second = &longer, *pointer = &ten;
    const pz_job job = toy_job(&pointer), longer_job = toy_job(&second);
    pz_scheduler_add(scheduler, 1, &job, 10 * DAY, &(pz_done_ranges){0});
    pz_scheduler_add(scheduler, 2, &longer_job, 100 * DAY, &(pz_done_ranges){0});
    pz_scheduler_set_max_cost(scheduler, INFINITY);

    pz_eta eta = {0};
    run_unit(scheduler, 3);
    assert_eta(&eta, scheduler, 0.1, 27);
    for (int i = 1; i < 10; i++)
        run_unit(scheduler, 3);
    pz_job_report *report = pz_scheduler_collect(scheduler);
    pz_eta_learn(&eta, report);
    pz_job_reports_free(report);

    assert_int_equal(pz_scheduler_next(scheduler, 0), PZ_SLOT_RUN);
    assert_eta(&eta, scheduler, 0, 300);

    end_unit(scheduler, 3);
    assert_int_equal(pz_scheduler_next(scheduler, 0), PZ_SLOT_RUN);
    assert_int_equal(pz_scheduler_next(scheduler, 1), PZ_SLOT_RUN);
    assert_eta(&eta, scheduler, 0.1, 15); /* nine units on two slots are five rounds */
    pz_heartbeat_free(&eta.heartbeat);
    pz_scheduler_free(scheduler);
}

static void unit_progress_corrects_the_model_before_any_unit_ends(void **state) {
    (void)state;
    pz_error error;
    pz_scheduler *scheduler;
    const pz_process processes[] = {{.memory = 1}, {.threads = 2}};
    assert_ok(pz_scheduler_start(processes, 2, PZ_ISA_SCALAR, &scheduler, &error));
    toy four = {.units = 4, .seconds = 32 * DAY}, *pointer = &four;
    const pz_job job = toy_job(&pointer);
    pz_scheduler_add(scheduler, 1, &job, 32 * DAY, &(pz_done_ranges){0});
    pz_scheduler_set_max_cost(scheduler, INFINITY);
    assert_int_equal(pz_scheduler_next(scheduler, 0), PZ_SLOT_RUN);
    assert_int_equal(pz_scheduler_next(scheduler, 1), PZ_SLOT_RUN);

    pz_eta eta = {0};
    assert_eta(&eta, scheduler, 0, 16);
    pz_assignment *seen = pz_scheduler_assignment(scheduler, 0); /* and the other goes by it */
    seen->progress.began = pz_clock_now() - 5 * DAY;
    pz_progress_advance(&seen->progress, 0.5);
    assert_eta(&eta, scheduler, 0.25, 15); /* a round and a half, of ten days */

    pz_assignment *other = pz_scheduler_assignment(scheduler, 1);
    other->progress.began = pz_clock_now() - DAY;
    pz_progress_advance(&other->progress, 0.1);
    assert_eta(&eta, scheduler, 0.15, 17);
    other->progress = (pz_progress){0};

    end_unit(scheduler, 10);
    assert_int_equal(pz_scheduler_next(scheduler, 0), PZ_SLOT_RUN);
    assert_eta(&eta, scheduler, 0.25, 20);

    seen->progress.began = pz_clock_now();
    other->progress.began = pz_clock_now() - 9 * DAY;
    pz_progress_advance(&other->progress, 0.9);
    assert_eta(&eta, scheduler, 0.475, 15.5);
    pz_heartbeat_free(&eta.heartbeat);
    pz_scheduler_free(scheduler);
}

static void a_few_empty_units_of_many_do_not_overturn_the_model(void **state) {
    (void)state;
    pz_error error;
    pz_scheduler *scheduler;
    const pz_process processes[] = {{.memory = 1}, {.threads = 1}};
    assert_ok(pz_scheduler_start(processes, 2, PZ_ISA_SCALAR, &scheduler, &error));
    toy many = {.units = 1000000, .seconds = 1000 * DAY}, *pointer = &many;
    const pz_job job = toy_job(&pointer);
    pz_scheduler_add(scheduler, 1, &job, 1, &(pz_done_ranges){0});
    pz_scheduler_set_max_cost(scheduler, INFINITY);
    for (int i = 0; i < 4; i++)
        run_unit(scheduler, 0);
    pz_eta eta = {0};
    assert_eta(&eta, scheduler, 0, 800);
    pz_heartbeat_free(&eta.heartbeat);
    pz_scheduler_free(scheduler);
}

static void backdate(void *assignment, const pz_task *task) {
    ((pz_assignment *)assignment)->started_at -= 4 * DAY;
    ((pz_task *)task)->start_times -= 4 * DAY;
}

static void building_the_tables_is_no_progress(void **state) {
    (void)state;
    pz_error error;
    pz_scheduler *scheduler;
    const pz_process processes[] = {{.memory = 1}, {.threads = 1}};
    assert_ok(pz_scheduler_start(processes, 2, PZ_ISA_SCALAR, &scheduler, &error));
    toy one = {.units = 1, .seconds = 10 * DAY}, *pointer = &one;
    const pz_job job = toy_job(&pointer);
    pz_scheduler_add(scheduler, 1, &job, 10 * DAY, &(pz_done_ranges){0});
    pz_scheduler_set_max_cost(scheduler, INFINITY);
    assert_int_equal(pz_scheduler_next(scheduler, 0), PZ_SLOT_RUN);
    pz_assignment *assignment = pz_scheduler_assignment(scheduler, 0);
    pz_scheduler_visit_running(scheduler, backdate, assignment);

    pz_eta eta = {0};
    assignment->progress.began = INFINITY;
    assert_eta(&eta, scheduler, 0, 10);
    assignment->progress.began = pz_clock_now() - DAY;
    assert_eta(&eta, scheduler, 0.1, 9);
    pz_heartbeat_free(&eta.heartbeat);
    pz_scheduler_free(scheduler);
}

static void finishing_a_job_has_its_own_progress(void **state) {
    (void)state;
    pz_error error;
    pz_scheduler *scheduler;
    assert_ok(pz_scheduler_start(&(pz_process){.memory = 1}, 1, PZ_ISA_SCALAR, &scheduler, &error));
    toy one = {.units = 1}, *pointer = &one;
    const pz_job_report report = {.job = toy_job(&pointer)};
    pz_eta eta = {.finishing = {&report, pz_clock_now() - DAY, -900, -800, -500}};
    assert_eta(&eta, scheduler, 0.25, 3);
    assert_string_equal(eta.heartbeat.jobs[0].description, "toy of 1, saving");
    pz_heartbeat_free(&eta.heartbeat);
    pz_scheduler_free(scheduler);
}

static void assert_line(double progress, double rate, double seconds_left, const char *start) {
    pz_buffer line = {0};
    const pz_running_job job = {
        .description = "job", .progress = progress, .rate = rate, .seconds_left = seconds_left};
    pz_describe_running_job(&job, &line);
    assert_memory_equal(pz_buffer_text(&line), start, strlen(start));
    pz_buffer_free(&line);
}

static void the_line_suits_seconds_and_years(void **state) {
    (void)state;
    assert_line(0.345, 120.4, 3600, "job: 34.5%, 120 units/s, ");
    assert_line(0.99999, 0.05, 0, "job: 99.9%, 3.0 units/min, ");
    assert_line(1.23e-7, 0.001, 36500 * DAY, "job: 0.000012%, 3.6 units/h, ");
    assert_line(0.123456, 0, 365 * DAY, "job: 12.3456%, ");
    assert_line(8.9e-9, 0, 260, "job: 0.0%, ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(timed_units_correct_the_model),
        cmocka_unit_test(unit_progress_corrects_the_model_before_any_unit_ends),
        cmocka_unit_test(a_few_empty_units_of_many_do_not_overturn_the_model),
        cmocka_unit_test(building_the_tables_is_no_progress),
        cmocka_unit_test(finishing_a_job_has_its_own_progress),
        cmocka_unit_test(the_line_suits_seconds_and_years),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
