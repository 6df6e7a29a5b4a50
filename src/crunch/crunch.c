/* The thread that owns the database runs one loop: sleep until the scheduler needs it, save
 * if that is due, dispatch, and show progress. It never waits for the write lock. While a reader
 * holds the file it tries again now and then, and the workers go on until their backlog is full. */
#include "crunch/crunch.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "crunch/deadline.h"
#include "crunch/dispatch.h"
#include "crunch/lock.h"
#include "store/tables/inputs.h"
#include "store/work/repair.h"

static const double TICK = 0.1; /* how soon a stop or new work is noticed */

/* Saves come at half the run's age, within these bounds, so even a short run keeps most of its
 * work. With no reports, a save only renews the heartbeat. */
static const double MIN_SAVE_INTERVAL = 0.05, MAX_SAVE_INTERVAL = 1;

/* Other programs get their turn at the file between our transactions, and between our tries. */
static const double PAUSE_AFTER_SAVE = 0.005, PAUSE_AFTER_BUSY = 0.08;

static const double BUSY_NOTICE_DELAY = 3;

/* After a stop, which must take less than two seconds in all. */
static const double TIME_TO_SAVE = 0.8, TIME_TO_FORECAST = 0.2;

typedef struct {
    const pz_crunch_options *options;
    pz_store *store;
    pz_scheduler *scheduler;
    pz_progress_printer printer;
    pz_eta eta;
    pz_dispatcher dispatcher;
    pz_checkpoint checkpoint;
    double started, last_save;
    bool busy_reported;
    double busy_since; /* or 0 */
} run;

pz_status pz_crunch_begin(pz_store *store, const pz_crunch_options *options, pz_error *error) {
    PZ_TRY((options->retry_failed ? pz_store_begin_write : pz_store_begin_read)(store, error));
    if (options->dataset)
        PZ_TRY(pz_store_require_dataset(store, options->dataset, error));
    if (!options->retry_failed)
        return PZ_OK;
    PZ_TRY(pz_store_repair(store, options->stop, error));
    return pz_store_retry_failed(store, options->dataset, error);
}

pz_forecast_options pz_crunch_forecast_options(const pz_crunch_options *options) {
    return (pz_forecast_options){.processes = options->pool->processes,
                                 .process_count = options->pool->count,
                                 .shard = options->shard,
                                 .dataset = options->dataset,
                                 .stop = options->stop};
}

static pz_heartbeat first_heartbeat(const pz_crunch_options *options, pz_isa isa) {
    pz_heartbeat heartbeat = {.pid = getpid(),
                              .ranks = (uint32_t)options->pool->count,
                              .started_at = pz_time_now(),
                              .stops_at = options->stops_at};
    for (size_t i = 0; i < options->pool->count; i++)
        heartbeat.threads += options->pool->processes[i].threads;
    gethostname(heartbeat.host, sizeof heartbeat.host - 1);
    snprintf(heartbeat.kernel, sizeof heartbeat.kernel, "%s", pz_isa_name(isa));
    return heartbeat;
}

static void announce(run *self) {
    PZ_AUTO(pz_buffer) pool = {0};
    pz_describe_pool(&self->eta.heartbeat, &pool);
    if (self->options->shard.count > 1)
        pz_buffer_printf(&pool, ", as shard %" PRIu32 "/%" PRIu32, self->options->shard.index + 1,
                         self->options->shard.count);
    pz_progress_printer_note(&self->printer, "Crunching %s with %s.",
                             pz_format_amount(self->eta.jobs, "job").text, pz_buffer_text(&pool));
}

static pz_status forecast_queue(run *self, const pz_stop *stop, pz_error *error) {
    pz_forecast_options forecast = pz_crunch_forecast_options(self->options);
    forecast.stop = stop;
    return pz_eta_forecast(&self->eta, self->store, forecast, error);
}

static bool save_is_due(const run *self, const pz_scheduler_state *state) {
    if (pz_checkpoint_behind(&self->checkpoint) || state->backlogged ||
        (state->has_reports && state->idle && !state->wanted))
        return true;
    const double interval =
        fmin(fmax((self->last_save - self->started) / 2, MIN_SAVE_INTERVAL), MAX_SAVE_INTERVAL);
    return self->last_save == 0 || pz_clock_now() >= self->last_save + interval;
}

static void note_busy(run *self) {
    const double now = pz_clock_now();
    if (self->busy_since == 0)
        self->busy_since = now;
    if (now - self->busy_since < BUSY_NOTICE_DELAY || self->busy_reported)
        return;
    self->busy_reported = true;
    pz_progress_printer_note(
        &self->printer,
        "Another program is using the database; results will be saved when it ends.");
}

static pz_status save(run *self, pz_error *error) {
    bool begun;
    PZ_TRY(pz_checkpoint_save(&self->checkpoint, &begun, error));
    if (!begun) {
        note_busy(self);
        pz_clock_sleep(PAUSE_AFTER_BUSY);
        return PZ_OK;
    }
    self->last_save = pz_clock_now();
    self->busy_since = 0;
    self->busy_reported = false;
    if (pz_checkpoint_behind(&self->checkpoint))
        pz_clock_sleep(PAUSE_AFTER_SAVE);
    return PZ_OK;
}

static void show_progress(run *self) {
    const bool due = pz_progress_printer_due(&self->printer);
    if (due)
        pz_eta_update(&self->eta, self->scheduler);
    pz_progress_printer_update(&self->printer, due ? &self->eta.heartbeat : NULL);
}

/* The run is over when the scheduler and the checkpoint hold nothing, and a new walk of the queue
 * finds no job. */
static pz_status step(run *self, bool *over, pz_error *error) {
    const bool behind = pz_checkpoint_behind(&self->checkpoint);
    const pz_scheduler_state state = pz_scheduler_wait(self->scheduler, behind ? 0 : TICK);
    PZ_TRY(pz_stop_check(self->options->stop, error));
    const bool drained = state.idle && !state.wanted && !state.has_reports && !behind;
    if (!drained && save_is_due(self, &state)) {
        PZ_TRY(save(self, error));
        if (self->busy_since == 0 && self->last_save >= self->eta.next_forecast)
            PZ_TRY(forecast_queue(self, self->options->stop, error));
    }
    const uint64_t dispatched = self->dispatcher.dispatched;
    self->dispatcher.stale |= drained;
    PZ_TRY(pz_dispatch(&self->dispatcher, state.wanted, error));
    *over = drained && self->dispatcher.dispatched == dispatched &&
            !pz_checkpoint_behind(&self->checkpoint);
    show_progress(self);
    return PZ_OK;
}

static pz_status save_remaining(run *self, pz_error *error) {
    const double end = pz_clock_now() + TIME_TO_SAVE;
    while (pz_clock_now() < end &&
           (self->checkpoint.unsaved || pz_scheduler_wait(self->scheduler, 0).has_reports))
        PZ_TRY(save(self, error));
    return pz_clock_now() < end && self->busy_since == 0
               ? pz_checkpoint_save_stopped(&self->checkpoint, error)
               : PZ_OK;
}

static pz_status work(run *self, pz_error *error) {
    pz_status status = PZ_OK;
    for (bool over = false; !over && status == PZ_OK;)
        status = step(self, &over, error);
    pz_scheduler_halt(self->scheduler);
    if (status == PZ_STOPPED)
        PZ_TRY(save_remaining(self, error));
    return status;
}

static pz_status work_with_pool(run *self, pz_isa isa, pz_crunch_outcome *outcome,
                                pz_error *error) {
    pz_pool *pool = self->options->pool;
    PZ_TRY(pz_scheduler_start(pool->processes, pool->count, isa, &self->scheduler, error));
    self->dispatcher = (pz_dispatcher){
        .walk = {.dataset = self->options->dataset, .stop = self->options->stop},
        .store = self->store,
        .scheduler = self->scheduler,
        .checkpoint = &self->checkpoint,
        .printer = &self->printer,
        .shard = self->options->shard,
        .stale = true,
    };
    self->checkpoint = (pz_checkpoint){.store = self->store,
                                       .sharded = self->options->shard.count > 1,
                                       .scheduler = self->scheduler,
                                       .printer = &self->printer,
                                       .eta = &self->eta};
    pz_status status = pool->serve ? pool->serve(pool, self->scheduler, error) : PZ_OK;
    if (status == PZ_OK) {
        status = work(self, error);
        outcome->saved = self->checkpoint.saved;
        outcome->lost = pz_checkpoint_abandon(&self->checkpoint);
        assert(status != PZ_OK || outcome->lost.units + outcome->lost.jobs == 0);
        outcome->busy = self->busy_since != 0;
        if (pool->stop_serving)
            pool->stop_serving(pool);
    }
    pz_dispatcher_free(&self->dispatcher);
    pz_scheduler_free(self->scheduler);
    return status;
}

/* A stop does not wait for the forecast of a very long queue, nor for another writer. */
static void forecast_remaining(run *self, pz_crunch_outcome *outcome) {
    pz_error ignored;
    self->eta.heartbeat.count = 0;
    if (self->eta.forecast_seconds > TIME_TO_FORECAST ||
        forecast_queue(self, NULL, &ignored) != PZ_OK)
        return;
    outcome->has_forecast = true;
    outcome->jobs_left = self->eta.jobs;
    outcome->searches_left = self->eta.heartbeat.searches;
    outcome->seconds_left = self->eta.heartbeat.seconds_left;
}

pz_status pz_crunch(pz_store *store, const pz_crunch_options *options, pz_crunch_outcome *outcome,
                    pz_error *error) {
    pz_isa isa;
    PZ_TRY(pz_isa_choose(&isa, error));
    run self = {.options = options,
                .store = store,
                .printer = {.quiet = options->quiet, .redraws = options->redraws},
                .eta = {.heartbeat = first_heartbeat(options, isa)},
                .started = pz_clock_now()};
    int lock;
    pz_status status;
    PZ_TRY_OUT(pz_lock_take(store, &lock, error));
    PZ_TRY_OUT(pz_store_end(store, pz_crunch_begin(store, options, error), error));
    PZ_TRY_OUT(forecast_queue(&self, options->stop, error));
    if (self.eta.jobs == 0)
        goto out;
    announce(&self);
    status = work_with_pool(&self, isa, outcome, error);
    if (status == PZ_STOPPED)
        forecast_remaining(&self, outcome);
out:
    outcome->seconds = pz_clock_now() - self.started;
    pz_progress_printer_close(&self.printer);
    pz_heartbeat_free(&self.eta.heartbeat);
    pz_lock_release(lock);
    return status;
}
