#include "crunch/eta.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "crunch/deadline.h"
#include "store/tables/queue.h"

enum { MANY_JOBS = 1000 };

/* The model counts for this many seconds of timed work, so a few tiny jobs cannot overturn it. */
static const double TRUST_IN_MODEL = 0.2;

/* Beside the gauges of the running units, as parts of one unit: the units before them, and the
 * model alone. */
static const double TRUST_IN_PAST = 0.3, TRUST_IN_GUESS = 0.1;

/* Counting the queue takes no more than this part of the time. */
static const double COUNTING_SHARE = 0.02, LEAST_COUNT_INTERVAL = 0.2;

/* A unit that is overdue is taken to need this much more of the time that it has had. */
static const double OVERRUN = 0.1;

static const double LONGEST = 1e18; /* what stands for a time that is not a number */

void pz_outlook_free(pz_outlook *outlook) {
    pz_bulletin_free(&outlook->bulletin);
    free(outlook->paces);
}

static pz_pace *find_pace(const pz_outlook *outlook, const char *kind) {
    for (size_t i = 0; kind && i < outlook->pace_count; i++)
        if (strcmp(outlook->paces[i].kind, kind) == 0)
            return &outlook->paces[i];
    return NULL;
}

static double corrected(const pz_outlook *outlook, const char *kind, double modelled) {
    const pz_pace *pace = find_pace(outlook, kind);
    return pace ? modelled * (pace->waited + TRUST_IN_MODEL) / (pace->modelled + TRUST_IN_MODEL)
                : modelled;
}

void pz_outlook_learn(pz_outlook *outlook, const pz_report *report) {
    if (report->news.share <= 0)
        return;
    pz_pace *pace = find_pace(outlook, report->job.kind->name);
    if (!pace) {
        outlook->paces =
            pz_grow(outlook->paces, outlook->pace_count, &outlook->pace_capacity, sizeof *pace);
        pace = &outlook->paces[outlook->pace_count++];
        *pace = (pz_pace){.kind = report->job.kind->name};
    }
    pace->modelled += report->cost * report->news.share;
    pace->waited += report->news.waited;
}

/* The seconds that one thread would need for the whole job. */
static double whole_time(const pz_outlook *outlook, const pz_task *task, const pz_effort *timed) {
    if (timed->share > 0)
        return timed->waited / timed->share;
    if (task->now->share > 0) /* it is resumed */
        return pz_tally_seconds(&task->now->tally) / task->now->share;
    return corrected(outlook, task->now->job.kind->name, task->cost);
}

static pz_activity *add_activity(pz_outlook *outlook, const pz_report *report, const char *note) {
    pz_activity *job = pz_bulletin_add(&outlook->bulletin);
    pz_buffer name = {0};
    report->job.kind->describe(&report->job, &name);
    snprintf(job->description, sizeof job->description, "%s%s", pz_buffer_text(&name), note);
    pz_buffer_free(&name);
    job->job_id = report->job_id;
    return job;
}

static void survey_settling(pz_outlook *outlook, const pz_settling *settling) {
    const double behind = (double)(settling->at_case - settling->first_case);
    const double ahead = fmax((double)(settling->last_case - settling->at_case), 0);
    if (behind <= 0)
        return;
    pz_activity *job = add_activity(outlook, settling->report, ", saving");
    job->threads = 1;
    job->progress = behind / (behind + ahead);
    job->seconds_left = (pz_clock_now() - settling->since) * ahead / behind;
}

/* The units that are out. */
typedef struct {
    double each;            /* seconds that a whole one takes */
    double done;            /* of each on average, from 0 to 1 */
    double soonest, latest; /* seconds until they end */
} round_state;

static round_state round_by_age(const pz_task *task, double each) {
    if (task->running == 0)
        return (round_state){.each = each};
    const double began = (task->departures + task->gauged.setup) / task->running;
    const double age = fmax(pz_clock_now() - began, 0);
    const double to_come = fmax(each - age, OVERRUN * age);
    return (round_state){each, age > 0 ? age / (age + to_come) : 0, to_come, to_come};
}

/* `trust` is the number of units' worth that the earlier figure for `each` counts for. */
static round_state round_by_gauges(const pz_readings *gauged, double each, double trust) {
    const double done = gauged->done / gauged->units, seconds = gauged->seconds / gauged->units;
    each = (trust * each + seconds) / (trust + done);
    return (round_state){each, done, (1 - gauged->most_done) * each,
                         (1 - gauged->least_done) * each};
}

/* The units go in rounds. The last takes as long however few it holds, but those few go to the
 * workers that are furthest ahead. */
static double seconds_to_end(const round_state *now, double waiting_units, double workers) {
    const double rounds = ceil(waiting_units / workers);
    const double idle_at_end = (rounds * workers - waiting_units) / fmax(workers - 1, 1);
    return now->latest - idle_at_end * (now->latest - now->soonest) + rounds * now->each;
}

static void survey_task(void *context, const pz_task *task) {
    pz_outlook *outlook = context;
    const pz_effort timed = pz_task_effort(task);
    const double share = pz_task_share(task);
    const double units = (double)(task->now->shape.units - pz_tally_units(&task->now->tally));
    const double each = fmin((1 - share) * whole_time(outlook, task, &timed) / units, LONGEST);
    const round_state now =
        task->gauged.done > 0
            ? round_by_gauges(&task->gauged, each, timed.units > 0 ? TRUST_IN_PAST : TRUST_IN_GUESS)
            : round_by_age(task, each);

    pz_activity *job = add_activity(outlook, task->now, "");
    job->threads = task->holders;
    job->progress = share + (1 - share) * task->running * now.done / units;
    job->rate = timed.waited > 0 ? (double)timed.units * task->holders / timed.waited : 0;
    job->seconds_left = seconds_to_end(&now, units - task->running, task->holders);
}

static void update_time_left(pz_outlook *outlook) {
    pz_bulletin *bulletin = &outlook->bulletin;
    bulletin->seconds_left = fmin(fmax(outlook->ends_at - pz_clock_now(), 0), LONGEST);
    for (size_t i = 0; i < bulletin->count; i++)
        bulletin->seconds_left = fmax(bulletin->seconds_left, bulletin->jobs[i].seconds_left);
}

void pz_outlook_survey(pz_outlook *outlook, pz_scheduler *scheduler) {
    outlook->bulletin.count = 0;
    outlook->bulletin.updated_at = pz_moment_now();
    if (outlook->settling.report)
        survey_settling(outlook, &outlook->settling);
    pz_scheduler_survey(scheduler, survey_task, outlook);
    update_time_left(outlook);
}

typedef struct {
    pz_queue_walk walk;
    const pz_outlook *outlook;
    size_t running_found;
    uint64_t jobs;
    double seconds; /* of one thread */
} census;

static pz_status count_job(pz_queue_walk *walk, const pz_queued *job, pz_error *error) {
    (void)error;
    census *sum = (census *)walk;
    const pz_bulletin *bulletin = &sum->outlook->bulletin;
    sum->jobs++;
    for (size_t i = 0; i < bulletin->count && sum->running_found < bulletin->count; i++) {
        if (bulletin->jobs[i].job_id == job->place.id) {
            sum->running_found++;
            sum->seconds += bulletin->jobs[i].seconds_left * bulletin->jobs[i].threads;
            return PZ_OK;
        }
    }
    sum->seconds += corrected(sum->outlook, job->kind, job->place.estimate * (1 - job->progress));
    return PZ_OK;
}

pz_status pz_outlook_count(pz_outlook *outlook, pz_store *store, const char *dataset,
                           const pz_stop *stop, pz_error *error) {
    const double start = pz_clock_now(), used = pz_clock_thread();
    census sum = {.walk = {.visit = count_job, .dataset = dataset, .stop = stop},
                  .outlook = outlook};
    PZ_TRY(pz_store_begin_read(store, error));
    PZ_TRY(pz_store_end(store, pz_store_walk_queue(store, (pz_queue_place){0}, &sum.walk, error),
                        error));
    outlook->jobs = sum.jobs;
    const double to_save =
        outlook->jobs_behind < MANY_JOBS
            ? 0
            : outlook->seconds_behind * (double)sum.jobs / (double)outlook->jobs_behind;
    outlook->ends_at = start + fmax(sum.seconds / outlook->bulletin.threads, to_save);
    outlook->seconds_to_count = pz_clock_thread() - used;
    outlook->next_count =
        start + fmax(outlook->seconds_to_count / COUNTING_SHARE, LEAST_COUNT_INTERVAL);
    update_time_left(outlook);
    return PZ_OK;
}
