#include "sched/worker.h"

#include <assert.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

#include "base/clock.h"
#include "base/memory.h"

typedef struct pz_tables {
    struct pz_tables *next;
    int64_t job_id;
    const pz_job_kind *kind;
    uint32_t users;
    enum { CLOSED, OPENING, OPEN } state;
    void *contents;
} pz_tables;

struct pz_table_cache {
    pz_isa isa;
    pthread_mutex_t lock;
    pthread_cond_t opened;
    pz_tables *tables;
};

void pz_assignment_free(pz_assignment *assignment) {
    pz_buffer_free(&assignment->before);
    pz_buffer_free(&assignment->result);
    pz_buffer_free(&assignment->output);
}

pz_table_cache *pz_table_cache_new(pz_isa isa) {
    pz_table_cache *table_cache = pz_xcalloc(1, sizeof *table_cache);
    table_cache->isa = isa;
    pthread_mutex_init(&table_cache->lock, NULL);
    pthread_cond_init(&table_cache->opened, NULL);
    return table_cache;
}

void pz_table_cache_free(pz_table_cache *table_cache) {
    assert(!table_cache->tables);
    pthread_cond_destroy(&table_cache->opened);
    pthread_mutex_destroy(&table_cache->lock);
    free(table_cache);
}

/* The link to a job's tables, or the NULL at the end of the list. */
static pz_tables **link_to(pz_table_cache *table_cache, int64_t job_id) {
    pz_tables **link = &table_cache->tables;
    while (*link && (*link)->job_id != job_id)
        link = &(*link)->next;
    return link;
}

void pz_worker_release_tables(pz_worker *worker) {
    pz_tables *tables = worker->tables;
    if (!tables)
        return;
    worker->tables = NULL;
    pthread_mutex_lock(&worker->table_cache->lock);
    const bool last = --tables->users == 0;
    if (last)
        *link_to(worker->table_cache, tables->job_id) = tables->next;
    pthread_mutex_unlock(&worker->table_cache->lock);
    if (!last)
        return;
    if (tables->state == OPEN && tables->kind->close)
        tables->kind->close(tables->contents);
    free(tables);
}

/* Takes a reference to the job's tables, waiting while another opens them. Returns whether this
 * worker must open them. */
static bool acquire_tables(pz_worker *worker, const pz_assignment *assignment) {
    pz_table_cache *table_cache = worker->table_cache;
    pthread_mutex_lock(&table_cache->lock);
    pz_tables **link = link_to(table_cache, assignment->job_id);
    if (!*link) {
        *link = pz_xcalloc(1, sizeof **link);
        **link = (pz_tables){.job_id = assignment->job_id, .kind = assignment->job.kind};
    }
    pz_tables *tables = worker->tables = *link;
    tables->users++;
    while (tables->state == OPENING)
        pthread_cond_wait(&table_cache->opened, &table_cache->lock);
    const bool first = tables->state == CLOSED;
    if (first)
        tables->state = OPENING;
    pthread_mutex_unlock(&table_cache->lock);
    return first;
}

static pz_status open_tables(pz_worker *worker, pz_assignment *assignment) {
    pz_table_cache *table_cache = worker->table_cache;
    pz_tables *tables = worker->tables;
    pz_status status = pz_stop_check(&assignment->stop, &assignment->error);
    if (status == PZ_OK)
        status = tables->kind->open(&assignment->job, table_cache->isa, &assignment->stop,
                                    &tables->contents, &assignment->error);
    pthread_mutex_lock(&table_cache->lock);
    tables->state = status == PZ_OK ? OPEN : CLOSED;
    pthread_cond_broadcast(&table_cache->opened);
    pthread_mutex_unlock(&table_cache->lock);
    if (status != PZ_OK)
        pz_worker_release_tables(worker);
    return status;
}

static pz_status run_unit(pz_worker *worker, pz_assignment *assignment) {
    const pz_job *job = &assignment->job;
    if (worker->tables && worker->tables->job_id != assignment->job_id)
        pz_worker_release_tables(worker);
    const double start = pz_clock_now();
    pz_progress_begin_setup(&assignment->progress);
    if (!worker->tables && job->kind->open && acquire_tables(worker, assignment))
        PZ_TRY(open_tables(worker, assignment));

    pz_progress_begin(&assignment->progress);
    pz_unit unit = {.number = assignment->number,
                    .before = pz_buffer_bytes(&assignment->before),
                    .stop = &assignment->stop,
                    .progress = &assignment->progress,
                    .result = assignment->result,
                    .output = assignment->output};
    const pz_status status = job->kind->run(job, worker->tables ? worker->tables->contents : NULL,
                                            worker->table_cache->isa, &unit, &assignment->error);
    if (status == PZ_OK)
        assignment->setup = atomic_load(&assignment->progress.began) - start;
    assignment->result = unit.result;
    assignment->output = unit.output;
    return status;
}

void pz_worker_run(pz_worker *worker, pz_assignment *assignment) {
    const double start = pz_clock_thread();
    assignment->result.size = assignment->output.size = 0;
    assignment->setup = 0;
    assignment->status = run_unit(worker, assignment);
    assignment->seconds = pz_clock_thread() - start;
}

pz_status pz_thread_start(pthread_t *thread, void *(*run)(void *), void *argument,
                          pz_error *error) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const int failure = pthread_create(thread, NULL, run, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = failure;
    return failure ? PZ_FAIL_ERRNO(error, PZ_FAILED, "cannot start a thread (try a smaller -j)")
                   : PZ_OK;
}

void pz_thread_init_timed(pthread_cond_t *condition) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

void pz_thread_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds) {
    const double end = pz_clock_now() + seconds;
    const time_t whole = (time_t)end;
    const struct timespec moment = {whole, (long)((end - (double)whole) * 1e9)};
    pthread_cond_timedwait(condition, lock, &moment);
}
