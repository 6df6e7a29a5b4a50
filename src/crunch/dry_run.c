#include "crunch/dry_run.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "crunch/deadline.h"
#include "store/tables/queue.h"
#include "store/work/forecast.h"
#include "table/table.h"

/* The costliest jobs are listed. Short ones only fill up a table that would be almost empty. */
enum { MIN_ROWS = 10, MAX_ROWS = 60 };
static const double SHORT_JOB = 1;

typedef struct {
    pz_forecast_job job; /* without `job.job` */
    char description[PZ_NAME_SIZE];
} row;

typedef struct {
    double deadline; /* in seconds from now; INFINITY if there is none */
    uint64_t late_jobs;
    row rows[MAX_ROWS + 1]; /* in the order of the run */
    size_t count;
} listing;

/* A job that cannot run matters more than any that can. */
static bool matters_less(const pz_forecast_job *a, const pz_forecast_job *b) {
    return !a->threads != !b->threads ? a->threads > 0 : a->seconds < b->seconds;
}

static row *least_row(listing *self) {
    row *least = self->rows;
    for (size_t i = 1; i < self->count; i++)
        if (matters_less(&self->rows[i].job, &least->job))
            least = &self->rows[i];
    return least;
}

static void add_row(void *context, const pz_forecast_job *job) {
    listing *self = context;
    assert(self->count <= MAX_ROWS);
    self->late_jobs += job->threads > 0 && job->ends > self->deadline;
    row *added = &self->rows[self->count++];
    pz_buffer name = {0};
    job->job->kind->describe(job->job, &name);
    added->job = *job;
    added->job.job = NULL;
    snprintf(added->description, sizeof added->description, "%s", pz_buffer_text(&name));
    pz_buffer_free(&name);

    row *least = least_row(self);
    const bool is_short = least->job.threads > 0 && least->job.seconds < SHORT_JOB;
    if (self->count > (is_short ? MIN_ROWS : MAX_ROWS))
        memmove(least, least + 1, (size_t)(&self->rows[--self->count] - least) * sizeof *least);
}

static pz_short_text outcome_of(const pz_forecast_job *job, double deadline) {
    if (job->threads == 0)
        return (pz_short_text){"cannot run: too little memory"};
    if (job->ends <= deadline)
        return (pz_short_text){"will finish"};
    if (job->starts >= deadline)
        return (pz_short_text){"will not start"};
    pz_short_text outcome;
    snprintf(outcome.text, sizeof outcome.text, "stops after %.0f%%",
             floor(100 * (deadline - job->starts) / (job->ends - job->starts)));
    return outcome;
}

static pz_status write_rows(const listing *self, FILE *out, pz_error *error) {
    static const char *const columns[] = {"job",    "processor time", "threads",
                                          "memory", "ends after",     "outcome"};
    pz_table *table;
    PZ_TRY(
        pz_table_open(out, PZ_TABLE_ALIGNED, columns, PZ_COUNT_OF(columns), true, &table, error));
    pz_status status = PZ_OK;
    for (size_t i = 0; i < self->count && status == PZ_OK; i++) {
        const pz_forecast_job *job = &self->rows[i].job;
        const pz_short_text time = pz_format_duration(job->seconds),
                            memory = pz_format_size((double)job->memory),
                            ends = pz_format_duration(job->ends),
                            outcome = outcome_of(job, self->deadline);
        const pz_cell cells[] = {pz_cell_text(self->rows[i].description),
                                 pz_cell_text(time.text),
                                 pz_cell_integer(job->threads),
                                 pz_cell_text(memory.text),
                                 pz_cell_text(job->threads > 0 ? ends.text : "-"),
                                 pz_cell_text(outcome.text)};
        status = pz_table_add(table, cells, error);
    }
    if (status == PZ_OK)
        status = pz_table_finish(table, error);
    pz_table_free(table);
    return status;
}

static void write_totals(const listing *self, const pz_forecast *forecast, double stops_at,
                         FILE *out) {
    const uint64_t fitting = forecast->jobs - forecast->too_large.jobs;
    if (fitting > 0) {
        fprintf(out, "%s will take about %s on %s (%s of processor time)",
                pz_format_amount(fitting, "job").text,
                pz_format_duration(forecast->wall_seconds).text,
                pz_format_amount(forecast->threads, "thread").text,
                pz_format_duration(forecast->seconds - forecast->too_large.seconds).text);
        if (forecast->memory > 0)
            fprintf(out, ", with up to %s of memory",
                    pz_format_size((double)forecast->memory).text);
        fputs(".\n", out);
    }
    if (fitting > 0 && stops_at > 0)
        fprintf(out, "By the deadline, %s, %s will finish and %s will not.\n",
                pz_format_local_time(stops_at).text,
                pz_format_count(fitting - self->late_jobs).text,
                pz_format_count(self->late_jobs).text);
    if (forecast->too_large.jobs > 0)
        fprintf(out, "%s cannot run: --memory allows %s, and up to %s is needed.\n",
                pz_format_amount(forecast->too_large.jobs, "job").text,
                pz_format_size((double)forecast->allowed).text,
                pz_format_size((double)forecast->too_large.memory).text);
    if (forecast->lists_follow)
        fputs("Lists come on top of that: their length is not known until they are counted.\n",
              out);
}

pz_status pz_crunch_dry_run(pz_store *store, const pz_crunch_options *options, FILE *out,
                            pz_error *error) {
    listing self = {.deadline =
                        options->stops_at > 0 ? options->stops_at - pz_time_now() : INFINITY};
    pz_forecast_options run = pz_crunch_forecast_options(options);
    run.visit = add_row;
    run.context = &self;
    pz_forecast forecast;
    uint64_t failed = 0;
    pz_status status;
    PZ_TRY_OUT(pz_crunch_begin(store, options, error));
    PZ_TRY_OUT(pz_store_forecast_run(store, &run, &forecast, error));
    status = pz_store_count_failed(store, options->dataset, &failed, error);
out:
    pz_store_rollback(store);
    PZ_TRY(status);
    if (self.count > 0) {
        PZ_TRY(write_rows(&self, out, error));
        fputs("\n", out);
    }
    if (forecast.jobs == 0)
        fprintf(out, "Nothing is pending%s.\n", options->shard.count > 1 ? " in this shard" : "");
    write_totals(&self, &forecast, options->stops_at, out);
    if (forecast.jobs > 0 && options->shard.count > 1)
        fputs("These times and outcomes are of this shard's part of each job.\n", out);
    if (failed > 0)
        fprintf(out, "%s failed, and will run only with --retry-failed.\n",
                pz_format_amount(failed, "job").text);
    return PZ_OK;
}
