/* The jobs are laid end to end in the order of the queue. A job takes as many threads as its units
 * and the memory allow, and holds up the next one for as long as it fills the threads or the
 * memory, whichever it fills more.
 *
 * Some jobs have no row yet: those that follow a case's present job, and those that a run will put
 * in place of a misplanned one. They are planned here, in memory. */
#include "store/work/forecast.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/quantity.h"
#include "sched/machine.h"
#include "store/tables/case_row.h"
#include "store/tables/queue.h"
#include "store/tables/units.h"
#include "store/work/job_shard.h"

/* Saving, which is most of the time when one job answers a million cases, or a million jobs one. */
static const double SECONDS_PER_CASE = 1e-5, SECONDS_PER_JOB = 1e-4, BYTES_PER_CASE = 30;

/* The cost model counts for this many seconds of a kind's timed work. A job goes by its own time
 * once this part of it or this many units are done, so that a few empty units do not overturn the
 * model. */
static const double MODEL_SECONDS = 0.2, SAMPLE_FRACTION = 0.01, SAMPLE_UNITS = 20;

static size_t rate_index(const pz_rates *rates, const pz_job_kind *kind) {
    size_t i = 0;
    while (i + 1 < PZ_COUNT_OF(rates->items) && rates->items[i].kind &&
           rates->items[i].kind != kind)
        i++;
    return i;
}

void pz_rates_add(pz_rates *rates, pz_rate timed) {
    pz_rate *rate = &rates->items[rate_index(rates, timed.kind)];
    *rate = (pz_rate){timed.kind, rate->modelled + timed.modelled, rate->measured + timed.measured};
}

double pz_job_seconds(const pz_rates *rates, const pz_job_kind *kind,
                      const pz_job_estimate *estimate, double fraction, double spent) {
    const pz_rate rate = rates ? rates->items[rate_index(rates, kind)] : (pz_rate){0};
    const double modelled =
        estimate->seconds * (rate.measured + MODEL_SECONDS) / (rate.modelled + MODEL_SECONDS);
    const double sample =
        fmax(fraction, fmin(SAMPLE_FRACTION, SAMPLE_UNITS / (double)estimate->units));
    return (spent + (sample - fraction) * modelled) / sample;
}

/* What is left of a job. */
typedef struct {
    int64_t id;
    const pz_job *planned; /* if it has no row */
    pz_job_estimate estimate;
    uint64_t units;
    double priority, progress, spent, seconds;
} work;

typedef struct {
    pz_queue_walk walk;
    pz_store *store;
    const pz_forecast_options *options;
    pz_forecast *forecast;
    pz_stored_job loaded;
    pz_records unplanned;
    work *items;
    size_t count, capacity;
} forecasting;

/* A running job goes by its own estimate, in which its threads all end together. */
static void use_heartbeat(const pz_heartbeat *heartbeat, work *job) {
    for (size_t i = 0; heartbeat && i < heartbeat->count; i++) {
        const pz_running_job *running = &heartbeat->jobs[i];
        if (running->job_id != job->id)
            continue;
        job->seconds = running->seconds_left * running->threads;
        job->units += (running->threads - job->units % running->threads) % running->threads;
    }
}

static void add_search(pz_forecast *forecast, const pz_job *job, int64_t id,
                       const pz_done_ranges *done) {
    if (forecast->searches < PZ_LISTED_SEARCHES)
        forecast->first_searches[forecast->searches] = (pz_forecast_search){
            id, pz_job_name(job), pz_open_search_settled(job, done), pz_done_ranges_seconds(done)};
    forecast->searches++;
    forecast->jobs++;
}

/* `stored` needs a subject only if the job has started or is a search, or the run is sharded. */
static pz_status add_work(forecasting *self, const pz_stored_job *stored, work job, bool started,
                          uint64_t cases, pz_error *error) {
    const pz_job_estimate *estimate = &job.estimate;
    pz_job_shard shard;
    PZ_AUTO(pz_done_ranges) done = {.block = PZ_FOLD_NOTHING};
    PZ_TRY(pz_store_job_shard(self->store, stored, self->options->shard, &shard, error));
    if (started)
        PZ_TRY(
            pz_store_load_units(self->store, job.id, &stored->job, &done, &(bool){false}, error));
    if (stored->job.kind->search && pz_memory_needed(estimate) <= self->forecast->allowed) {
        add_search(self->forecast, &stored->job, job.id, &done);
        return PZ_OK;
    }
    if (!pz_job_shard_has_work(&shard, &done, estimate->units))
        return PZ_OK;
    job.progress = pz_done_ranges_fraction(&done, &stored->job, estimate->units);
    job.spent = pz_done_ranges_seconds(&done);
    job.units = pz_job_shard_units_left(&shard, &done, estimate->units);
    if (job.units > 0)
        job.seconds = pz_job_seconds(self->options->rates, stored->job.kind, estimate, job.progress,
                                     job.spent) *
                      (1 - job.progress) * (double)job.units /
                      (double)(estimate->units - pz_done_ranges_units(&done));
    use_heartbeat(self->options->running, &job);
    self->forecast->bytes +=
        (1 - job.progress) * ((double)estimate->output_bytes + (double)estimate->total_bytes) +
        (double)cases * (BYTES_PER_CASE + (double)estimate->case_bytes);
    self->forecast->jobs++;
    *PZ_APPEND(self) = job;
    return PZ_OK;
}

/* The unfinished cases of job ?1 that input ?2 holds, or all of them for 0. */
#define WAITING_CASES "FROM puzzle_case AS c WHERE job_id = ?1 AND NOT done AND " IN_INPUT
#define IN_INPUT                                                                                   \
    "(?2 = 0 OR EXISTS (SELECT 1 FROM input_case WHERE case_id = c.id AND input_id = ?2))"

/* Takes the cases that will still lack something when they have `produced`. Each keeps in `seconds`
 * the priority that its next job cannot precede. */
static pz_status keep_unplanned(forecasting *self, int64_t job_id, uint32_t produced,
                                double priority, pz_error *error) {
    pz_rows rows = pz_store_select(
        self->store,
        PZ_SELECT_CASE WAITING_CASES " AND " PZ_LACKING(
            "wants") " & ~?3 AND (?4 IS NULL OR EXISTS ("
                     "SELECT 1 FROM input_case AS ic JOIN input ON input.id = input_id "
                     "WHERE case_id = c.id AND dataset = ?4 AND " PZ_LACKING("ic.wants") " & ~?3))",
        PZ_VALUES(PZ_INTEGER(job_id), PZ_INTEGER(self->options->input_id), PZ_INTEGER(produced),
                  PZ_TEXT(self->options->dataset)));
    for (pz_record record; pz_rows_next(&rows); pz_result_free(&record.result)) {
        if (!pz_case_row_decode(&rows, &record))
            continue;
        const pz_list_support *lists = record.key.puzzle->lists;
        if (lists && (record.wants & PZ_WANT_ANY_LIST) && !record.result.solutions) {
            self->forecast->lists_follow |=
                (uint64_t)record.key.m * record.key.n <= lists->max_cells;
            self->forecast->bytes += record.wants & PZ_WANT_LIST ? lists->min_bytes(&record) : 0;
        }
        record.wants = pz_record_missing(&record) & ~produced;
        record.seconds = priority;
        if (record.wants)
            pz_records_take(&self->unplanned, &record);
    }
    return pz_rows_end(&rows, error);
}

static pz_status visit_queued(pz_queue_walk *walk, const pz_queued_job *queued, pz_error *error) {
    forecasting *self = (forecasting *)walk;
    const pz_forecast_options *options = self->options;
    work job = {queued->position.id, .estimate = queued->estimate,
                .priority = queued->position.priority};
    const uint32_t produces = queued->kind ? queued->kind->produces : 0;
    pz_rows rows =
        pz_store_select(self->store,
                        "SELECT count(*), max(lacking & ~?3) FROM (SELECT " PZ_LACKING(
                            "wants") " AS lacking " WAITING_CASES " LIMIT ?4)",
                        PZ_VALUES(PZ_INTEGER(job.id), PZ_INTEGER(options->input_id),
                                  PZ_INTEGER(produces), PZ_INTEGER(options->running ? 1 : -1)));
    const uint64_t cases = pz_rows_next(&rows) ? (uint64_t)pz_rows_integer(&rows, 0) : 0;
    const uint32_t following = cases > 0 ? (uint32_t)pz_rows_integer(&rows, 1) : 0;
    PZ_TRY(pz_rows_end(&rows, error));
    if (options->input_id && cases == 0)
        return PZ_OK;
    self->forecast->cases += cases;
    if (queued->misplanned && queued->kind &&
        (queued->too_large ||
         (queued->kind->answers && !queued->started && options->shard.count <= 1)))
        return keep_unplanned(self, job.id, 0, 0, error);
    if (following & (options->running ? ~(uint32_t)PZ_WANT_ANY_LIST : UINT32_MAX))
        PZ_TRY(keep_unplanned(self, job.id, produces, nextafter(job.priority, INFINITY), error));

    const bool loads = !queued->kind || queued->kind->search || !job.estimate.units ||
                       queued->started || options->shard.count > 1;
    pz_stored_job *stored =
        loads ? &self->loaded : &(pz_stored_job){job.id, .job.kind = queued->kind};
    if (loads)
        PZ_TRY(pz_store_load_job(self->store, job.id, stored, error));
    if (stored->id && (!loads || pz_estimate_job(&stored->job, &job.estimate, error) == PZ_OK))
        return add_work(self, stored, job, queued->started, cases, error);
    self->forecast->jobs++; /* it is damaged, and fails at once */
    return PZ_OK;
}

static double planned_priority(const pz_planned_job *job) {
    double priority = pz_job_priority(job->job.kind, job->estimate.seconds);
    for (size_t i = 0; i < job->count; i++)
        priority = fmax(priority, job->records[i]->seconds);
    return priority;
}

static int by_priority(const void *left, const void *right) {
    const work *a = left, *b = right;
    return PZ_COMPARE(a->priority, b->priority) ?: PZ_COMPARE(a->id, b->id);
}

/* A job that cannot run matters more than any that can. */
static bool matters_less(const pz_forecast_job *a, const pz_forecast_job *b) {
    return !a->threads != !b->threads ? a->threads > 0 : a->seconds < b->seconds;
}

static void keep_if_long(pz_forecast *forecast, pz_forecast_job *job, const pz_job *planned) {
    size_t at = forecast->longest_count;
    while (at > 0 && matters_less(&forecast->longest[at - 1], job))
        at--;
    if (at == PZ_LONGEST_JOBS)
        return;
    if (planned)
        job->name = pz_job_name(planned);
    forecast->longest_count += forecast->longest_count < PZ_LONGEST_JOBS;
    memmove(&forecast->longest[at + 1], &forecast->longest[at],
            (forecast->longest_count - at - 1) * sizeof *job);
    forecast->longest[at] = *job;
}

/* `*clock` is when the next job can start. */
static void schedule(forecasting *self, pz_slots *slots, const work *next, double *clock) {
    pz_forecast *forecast = self->forecast;
    const pz_slots_fit fit =
        pz_slots_fit_job(slots, &next->estimate, next->estimate.serial ? 1 : next->units);
    pz_forecast_job job = {next->id,    .progress = next->progress,
                           next->spent, next->seconds,
                           fit.slots,   fit.memory,
                           *clock,      *clock};
    forecast->seconds += job.seconds;
    uint64_t *max_memory = fit.slots > 0 ? &forecast->memory : &forecast->too_large.memory;
    *max_memory = fit.memory > *max_memory ? fit.memory : *max_memory;
    if (fit.slots == 0) {
        forecast->too_large.jobs++;
        forecast->too_large.seconds += job.seconds;
    } else {
        const double units = (double)next->units,
                     duration = ceil(units / fit.slots) * job.seconds / units;
        job.ends += duration;
        *clock += fmax(job.seconds / forecast->threads, duration / fit.side_by_side);
        forecast->wall_seconds = fmax(forecast->wall_seconds, fmax(job.ends, *clock));
        forecast->late_jobs += self->options->deadline != 0 && job.ends > self->options->deadline;
    }
    if (!self->options->running)
        keep_if_long(forecast, &job, next->planned);
}

static pz_status add_all(forecasting *self, pz_slots *slots, pz_error *error) {
    pz_forecast *forecast = self->forecast;
    PZ_AUTO(pz_plan) plan = {0};
    if (self->store)
        PZ_TRY(pz_store_walk_queue(self->store, (pz_queue_position){0}, &self->walk, error));
    PZ_TRY(pz_make_plan(&(pz_planner){.memory = slots->max_memory}, self->unplanned.items,
                        self->unplanned.count, &plan, error));
    for (const pz_planned_job *job = plan.items; job < plan.items + plan.count; job++)
        PZ_TRY(add_work(self, &(pz_stored_job){.job = job->job},
                        (work){0, &job->job, job->estimate, .priority = planned_priority(job)},
                        false, job->count, error));
    if (self->count > 1)
        qsort(self->items, self->count, sizeof *self->items, by_priority);
    double clock = 0;
    for (size_t i = 0; i < self->count; i++)
        if (self->items[i].units > 0)
            schedule(self, slots, &self->items[i], &clock);
    for (pz_forecast_job *job = forecast->longest;
         job < forecast->longest + forecast->longest_count; job++)
        if (job->id)
            PZ_TRY(pz_store_job_description(self->store, job->id, &job->name, error));

    const double saving =
        SECONDS_PER_CASE * (double)forecast->cases + SECONDS_PER_JOB * (double)forecast->jobs;
    forecast->seconds += saving;
    forecast->wall_seconds = fmax(forecast->wall_seconds, saving); /* on a thread of its own */
    int64_t failed = 0;
    if (self->store && !self->options->running)
        PZ_TRY(pz_store_integer(self->store,
                                "SELECT count(*) FROM job CROSS JOIN puzzle_case AS c ON job_id = "
                                "job.id WHERE state = ?1 AND NOT done AND " IN_INPUT,
                                PZ_VALUES(PZ_TEXT("failed"), PZ_INTEGER(self->options->input_id)),
                                &failed, error));
    forecast->cases += (uint64_t)failed;
    return PZ_OK;
}

/* It frees `unplanned`. With no store, those are the only cases. */
static pz_status forecast_all(pz_store *store, pz_records unplanned,
                              const pz_forecast_options *options, pz_forecast *forecast,
                              pz_error *error) {
    forecasting self = {{visit_queued, options->dataset, .stop = options->stop},
                        store,
                        options,
                        forecast,
                        .unplanned = unplanned};
    pz_slots slots = pz_slots_new(options->processes, options->process_count);
    *forecast = (pz_forecast){.threads = (uint32_t)slots.count, .allowed = slots.max_memory};
    const pz_status status = add_all(&self, &slots, error);
    pz_slots_free(&slots);
    pz_records_free(&self.unplanned);
    pz_stored_job_free(&self.loaded);
    free(self.items);
    return status;
}

pz_status pz_store_forecast_run(pz_store *store, const pz_forecast_options *options,
                                pz_forecast *forecast, pz_error *error) {
    return forecast_all(store, pz_records_empty(), options, forecast, error);
}

pz_status pz_forecast_cases(pz_records *cases, pz_forecast *forecast, pz_error *error) {
    const pz_process machine = {.threads = pz_machine_cpus(), .memory = pz_machine_memory()};
    const pz_forecast_options options = {.processes = &machine, .process_count = 1};
    const pz_records taken = *cases;
    *cases = pz_records_empty();
    return forecast_all(NULL, taken, &options, forecast, error);
}

pz_status pz_store_forecast(pz_store *store, int64_t input_id, pz_forecast *forecast,
                            pz_error *error) {
    const pz_process machine = {.threads = pz_machine_cpus(), .memory = pz_store_memory(store)};
    const pz_forecast_options options = {
        .processes = &machine, .process_count = 1, .input_id = input_id};
    return pz_store_forecast_run(store, &options, forecast, error);
}

pz_short_text pz_format_searches(uint64_t count) {
    pz_short_text text;
    snprintf(text.text, sizeof text.text, "%" PRIu64 " search%s", count, count == 1 ? "" : "es");
    return text;
}

void pz_forecast_describe(const pz_forecast *forecast, pz_buffer *text) {
    if (forecast->searches > 0 && forecast->searches == forecast->jobs) {
        pz_buffer_printf(text, "%s, whose time cannot be forecast",
                         pz_format_searches(forecast->searches).text);
        return;
    }
    const double seconds = pz_forecast_wall_seconds(forecast);
    const bool fits = forecast->too_large.jobs == 0;
    const double memory = (double)(fits ? forecast->memory : forecast->too_large.memory);
    pz_buffer_printf(text, "%s %s on %s", seconds < 1 ? "under" : "about",
                     seconds < 1 ? "a second" : pz_format_duration(seconds).text,
                     pz_format_amount(forecast->threads, "CPU").text);
    if (memory > 0)
        pz_buffer_printf(text, ", with up to %s of memory", pz_format_size(memory).text);
    if (forecast->bytes >= 1 << 20)
        pz_buffer_printf(text, " %s about %s of disk", memory > 0 ? "and" : "with",
                         pz_format_size(forecast->bytes).text);
    if (!fits)
        pz_buffer_printf(text, " (only %s may be used here, too little for %s)",
                         pz_format_size((double)forecast->allowed).text,
                         pz_format_amount(forecast->too_large.jobs, "job").text);
    if (forecast->searches > 0)
        pz_buffer_printf(text, ", and then %s, whose time cannot be forecast",
                         pz_format_searches(forecast->searches).text);
}
