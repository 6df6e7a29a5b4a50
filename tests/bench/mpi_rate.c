/* How many units a second rank 0 can serve. The units do nothing, and rank 0's own worker sits one
 * of them out, so all the processor time that rank 0 takes goes into serving the other ranks. */
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "base/clock.h"
#include "sched/mpi/pool.h"
#include "sched/mpi/rank.h"

enum { THREADS = 32, SECONDS = 3 };

static pz_ranks *ranks; /* on rank 0 */

static pz_status estimate_job(const pz_job *job, pz_isa isa, pz_job_estimate *estimate,
                              pz_error *error) {
    (void)job, (void)isa, (void)error;
    *estimate = (pz_job_estimate){.units = INT64_MAX};
    return PZ_OK;
}

static pz_status run(const pz_job *job, const void *tables, pz_isa isa, pz_unit *unit,
                     pz_error *error) {
    (void)job, (void)tables, (void)isa;
    while (ranks && !pz_stop_raised(unit->stop))
        pz_clock_sleep(0.1);
    pz_buffer_put_varint(&unit->result, unit->number);
    return pz_stop_check(unit->stop, error);
}

static pz_status fold(const pz_job *job, pz_buffer *total, pz_bytes next, pz_error *error) {
    (void)job, (void)error;
    pz_buffer_assign(total, next);
    return PZ_OK;
}

static const pz_job_kind empty = {
    .name = "empty", .estimate = estimate_job, .run = run, .fold = fold};

static const pz_job_kind *find(const char *name) {
    (void)name;
    return &empty;
}

static int no_signal(void) {
    return 0;
}

static pz_status measure(pz_pool *pool, pz_error *error) {
    pz_scheduler *scheduler;
    PZ_TRY(pz_scheduler_start(pool->processes, pool->count, PZ_ISA_SCALAR, &scheduler, error));
    pz_scheduler_add(scheduler, 1, &(pz_job){.kind = &empty}, 0, &(pz_done_ranges){0});
    pz_scheduler_set_max_cost(scheduler, INFINITY);
    const clock_t start = clock();
    pz_status status;
    PZ_TRY_OUT(pool->serve(pool, scheduler, error));
    pz_clock_sleep(SECONDS);
    pz_scheduler_halt(scheduler);
    pool->stop_serving(pool);

    const double used = (double)(clock() - start) / CLOCKS_PER_SEC;
    pz_job_report *report = pz_scheduler_collect(scheduler);
    const double units = report ? (double)report->recent.units : 0;
    printf("%.0f units a second by the clock, %.0f a second of rank 0's processor time\n",
           units / SECONDS, units / used);
    pz_job_reports_free(report);
out:
    pz_scheduler_free(scheduler);
    return status;
}

int main(int argc, char **argv) {
    pz_error error;
    ranks = pz_ranks_join(&argc, &argv);
    if (!ranks)
        pz_rank_run(find, no_signal);
    else if (measure(pz_ranks_pool(ranks, THREADS, 0), &error) != PZ_OK)
        pz_mpi_abort(PZ_FAILED, error.message);
    pz_ranks_leave(ranks, 0);
    return 0;
}
