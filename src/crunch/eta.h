/* The ETA: how long the running jobs and the whole queue will take: the cost model, corrected by
 * the clock.
 *
 * The model gives each job's cost, and the share of it that any run of units stands for. Once some
 * units of a job are timed, only the shares are trusted. A job with none timed is taken to miss the
 * model by as much as other jobs of its kind have. The times are wall times, not processor times,
 * so a busy machine and slow messages count too. A job of a few long units could be over before one
 * is timed, so such units show how far they are, and are timed as they go. */
#pragma once

#include "sched/scheduler.h"
#include "store/tables/heartbeat.h"
#include "store/work/forecast.h"

typedef struct {
    const char *kind;
    double modelled, wall_seconds; /* seconds, of the work that has been timed */
} pz_correction;

/* A finished job that serves so many cases that giving them its results takes a while. */
typedef struct {
    const pz_job_report *report; /* or NULL */
    double since;
    int64_t first_case, at_case, last_case;
} pz_finishing_job;

/* Starts as {0}, but for what the heartbeat says of the process. */
typedef struct {
    pz_heartbeat heartbeat;
    pz_correction *corrections;
    size_t correction_count, correction_capacity;
    pz_finishing_job finishing;

    /* While the database has been behind: tiny jobs take longer to save than to run. */
    double seconds_behind;
    uint64_t jobs_behind;

    /* As of the last forecast. */
    uint64_t jobs;
    double ends_at, forecast_seconds, next_forecast;
} pz_eta;

void pz_eta_free(pz_eta *eta);

void pz_eta_learn(pz_eta *eta, const pz_job_report *report);

/* Notes that saving this many jobs took this long while others were waiting to be saved. */
void pz_eta_learn_backlog(pz_eta *eta, uint64_t jobs, double seconds);

/* Notes how far the cases of a finished job have been given their results; NULL when all have. */
void pz_eta_set_finishing(pz_eta *eta, const pz_job_report *report, int64_t at_case,
                          int64_t last_case);

/* Updates the heartbeat. */
void pz_eta_update(pz_eta *eta, pz_scheduler *scheduler);

/* Forecasts the run, with the corrections and the jobs of the last update. This reads every pending
 * job, so it should not be done again before `next_forecast`. */
pz_status pz_eta_forecast(pz_eta *eta, pz_store *store, pz_forecast_options run, pz_error *error);
