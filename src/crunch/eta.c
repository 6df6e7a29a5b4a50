#include "crunch/eta.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "crunch/deadline.h"

enum { MANY_JOBS = 1000, MANY_UNITS = 1000 };

/* The model counts for this many seconds of timed work, so a few tiny jobs cannot overturn it. */
static const double MODEL_WEIGHT = 0.2;

/* Among many units, some may be empty, so the model counts for this many timed ones. */
static const double MODEL_UNITS = 16;

/* Weights against the progress of the running units, as parts of one unit: the units before them,
 * and the model alone. */
static const double PAST_WEIGHT = 0.3, GUESS_WEIGHT = 0.1;

/* Forecasting takes no more than this part of the time. */
static const double FORECAST_SHARE = 0.02, MIN_FORECAST_INTERVAL = 0.2;

/* A unit that is overdue is taken to need this much more of the time that it has had. */
static const double OVERRUN = 0.1;

static const double MAX_SECONDS = 1e18; /* what stands for a time that is not a number */

void pz_eta_free(pz_eta *eta) {
    pz_heartbeat_free(&eta->heartbeat);
    free(eta->corrections);
}

static pz_correction *find_correction(const pz_eta *eta, const char *kind) {
    for (size_t i = 0; kind && i < eta->correction_count; i++)
        if (strcmp(eta->corrections[i].kind, kind) == 0)
            return &eta->corrections[i];
    return NULL;
}

static double corrected(const pz_eta *eta, const char *kind, double modelled) {
    const pz_correction *correction = find_correction(eta, kind);
    return correction ? modelled * (correction->wall_seconds + MODEL_WEIGHT) /
                            (correction->modelled + MODEL_WEIGHT)
                      : modelled;
}

void pz_eta_learn(pz_eta *eta, const pz_job_report *report) {
    if (report->recent.fraction <= 0)
        return;
    pz_correction *correction = find_correction(eta, report->job.kind->name);
    if (!correction) {
        eta->corrections = pz_grow(eta->corrections, eta->correction_count,
                                   &eta->correction_capacity, sizeof *correction);
        correction = &eta->corrections[eta->correction_count++];
        *correction = (pz_correction){.kind = report->job.kind->name};
    }
    correction->modelled += report->estimate.seconds * report->recent.fraction;
    correction->wall_seconds += report->recent.wall_seconds;
}

void pz_eta_learn_backlog(pz_eta *eta, uint64_t jobs, double seconds) {
    eta->jobs_behind += jobs;
    eta->seconds_behind += seconds;
}

void pz_eta_set_finishing(pz_eta *eta, const pz_job_report *report, int64_t at_case,
                          int64_t last_case) {
    if (report != eta->finishing.report)
        eta->finishing = (pz_finishing_job){report, pz_clock_now(), .first_case = at_case};
    eta->finishing.at_case = at_case;
    eta->finishing.last_case = last_case;
}

/* The seconds that one thread would need for the whole job. */
static double whole_time(const pz_eta *eta, const pz_task *task, const pz_timing *timed) {
    const pz_job_report *report = task->report;
    const double expected =
        pz_forecast_job_seconds(corrected(eta, report->job.kind->name, report->estimate.seconds),
                                pz_done_ranges_seconds(&report->done_ranges), report->fraction);
    if (timed->fraction <= 0)
        return expected;
    const double units = (double)report->estimate.units,
                 weight = units > MANY_UNITS ? MODEL_UNITS / units : 0;
    return (timed->wall_seconds + weight * report->estimate.seconds) / (timed->fraction + weight);
}

static pz_running_job *add_running_job(pz_eta *eta, const pz_job_report *report, const char *note) {
    pz_running_job *job = pz_heartbeat_add(&eta->heartbeat);
    pz_buffer name = {0};
    report->job.kind->describe(&report->job, &name);
    snprintf(job->description, sizeof job->description, "%s%s", pz_buffer_text(&name), note);
    pz_buffer_free(&name);
    job->job_id = report->job_id;
    return job;
}

static void add_finishing_job(pz_eta *eta, const pz_finishing_job *finishing) {
    const double behind = (double)(finishing->at_case - finishing->first_case);
    const double ahead = fmax((double)(finishing->last_case - finishing->at_case), 0);
    if (behind <= 0)
        return;
    pz_running_job *job = add_running_job(eta, finishing->report, ", saving");
    job->threads = 1;
    job->progress = behind / (behind + ahead);
    job->seconds_left = (pz_clock_now() - finishing->since) * ahead / behind;
}

/* The running units. */
typedef struct {
    double each;            /* seconds that a whole one takes */
    double done;            /* of each on average, from 0 to 1 */
    double soonest, latest; /* seconds until they end */
} round_state;

static round_state round_by_age(const pz_task *task, double each) {
    if (task->running == 0)
        return (round_state){.each = each};
    const double began = (task->start_times + task->unit_progress.setup) / task->running;
    const double age = fmax(pz_clock_now() - began, 0);
    const double remaining = fmax(each - age, OVERRUN * age);
    return (round_state){each, age > 0 ? age / (age + remaining) : 0, remaining, remaining};
}

/* `weight` is the number of units' worth that the earlier figure for `each` counts for. */
static round_state round_by_progress(const pz_unit_progress *unit_progress, double each,
                                     double weight) {
    assert(unit_progress->units > 0 && unit_progress->min_done <= unit_progress->max_done);
    const double done = unit_progress->done / unit_progress->units,
                 seconds = unit_progress->seconds / unit_progress->units;
    each = (weight * each + seconds) / (weight + done);
    return (round_state){each, done, (1 - unit_progress->max_done) * each,
                         (1 - unit_progress->min_done) * each};
}

/* The units go in rounds. The last takes as long however few it holds, but those few go to the
 * workers that are furthest ahead. */
static double seconds_to_end(const round_state *now, double waiting_units, double workers) {
    const double rounds = ceil(waiting_units / workers);
    const double idle_at_end = (rounds * workers - waiting_units) / fmax(workers - 1, 1);
    return now->latest - idle_at_end * (now->latest - now->soonest) + rounds * now->each;
}

static void add_task(void *context, const pz_task *task) {
    pz_eta *eta = context;
    assert(task->holders > 0 && task->report->state == PZ_TASK_UNFINISHED);
    const pz_timing timed = pz_task_timing(task);
    const double fraction = pz_task_fraction(task);
    const double units =
        (double)(task->report->estimate.units - pz_done_ranges_units(&task->report->done_ranges));
    const double each = fmin((1 - fraction) * whole_time(eta, task, &timed) / units, MAX_SECONDS);
    const round_state now = task->unit_progress.done > 0
                                ? round_by_progress(&task->unit_progress, each,
                                                    timed.units > 0 ? PAST_WEIGHT : GUESS_WEIGHT)
                                : round_by_age(task, each);

    pz_running_job *job = add_running_job(eta, task->report, "");
    job->threads = task->holders;
    job->progress = fraction + (1 - fraction) * task->running * now.done / units;
    job->rate =
        timed.wall_seconds > 0 ? (double)timed.units * task->holders / timed.wall_seconds : 0;
    const double own_units = (double)pz_job_shard_units_left(
        &task->shard, &task->report->done_ranges, task->report->estimate.units);
    job->seconds_left = seconds_to_end(&now, own_units - task->running, task->holders);
}

static void update_time_left(pz_eta *eta) {
    pz_heartbeat *heartbeat = &eta->heartbeat;
    heartbeat->seconds_left = fmin(fmax(eta->ends_at - pz_clock_now(), 0), MAX_SECONDS);
    for (size_t i = 0; i < heartbeat->count; i++)
        heartbeat->seconds_left = fmax(heartbeat->seconds_left, heartbeat->jobs[i].seconds_left);
}

void pz_eta_update(pz_eta *eta, pz_scheduler *scheduler) {
    eta->heartbeat.count = 0;
    eta->heartbeat.updated_at = pz_time_now();
    if (eta->finishing.report)
        add_finishing_job(eta, &eta->finishing);
    pz_scheduler_visit_running(scheduler, add_task, eta);
    update_time_left(eta);
}

/* A running job goes by its own estimate, in which its threads all end together. */
static void correct_job(void *context, pz_forecast_job *job) {
    const pz_eta *eta = context;
    for (size_t i = 0; i < eta->heartbeat.count; i++) {
        const pz_running_job *running = &eta->heartbeat.jobs[i];
        if (running->job_id == job->id) {
            job->seconds = running->seconds_left * running->threads;
            job->units += (running->threads - job->units % running->threads) % running->threads;
            return;
        }
    }
    if (!job->measured)
        job->seconds = corrected(eta, job->job->kind->name, job->seconds);
}

pz_status pz_eta_forecast(pz_eta *eta, pz_store *store, pz_forecast_options run, pz_error *error) {
    const double start = pz_clock_now(), used = pz_clock_thread();
    run.jobs_only = true;
    run.correct = correct_job;
    run.context = eta;
    pz_forecast forecast;
    PZ_TRY(pz_store_begin_read(store, error));
    PZ_TRY(pz_store_end(store, pz_store_forecast_run(store, &run, &forecast, error), error));
    eta->jobs = forecast.jobs;
    const double to_save = eta->jobs_behind < MANY_JOBS
                               ? 0
                               : eta->seconds_behind * (double)eta->jobs / (double)eta->jobs_behind;
    eta->ends_at = start + fmax(forecast.wall_seconds, to_save);
    eta->forecast_seconds = pz_clock_thread() - used;
    eta->next_forecast =
        start + fmax(eta->forecast_seconds / FORECAST_SHARE, MIN_FORECAST_INTERVAL);
    update_time_left(eta);
    return PZ_OK;
}
