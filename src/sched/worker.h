/* Workers: running units in this process, for the scheduler or for an MPI rank.
 *
 * The workers of a process share a reference-counted cache of their jobs' tables. A worker keeps
 * its job's tables from one unit to the next; the first to need them opens them, and the last to
 * release them closes them. */
#pragma once

#include <pthread.h>

#include "sched/job.h"

/* A unit to run, and then its result. Starts as {0}, and is reused. */
typedef struct {
    int64_t job_id;
    pz_job job; /* the subject is borrowed */
    uint64_t number;
    pz_buffer before;
    pz_stop stop;
    double started_at;    /* when it was handed out */
    pz_progress progress; /* all 0 unless it is running in this process */

    pz_status status;
    double seconds; /* of processor time, opening the tables included */
    double setup;   /* seconds by the clock before its progress began */
    pz_buffer result, output;
    pz_error error;
} pz_assignment;

void pz_assignment_free(pz_assignment *assignment);

typedef struct pz_table_cache pz_table_cache;

pz_table_cache *pz_table_cache_new(pz_isa isa);
void pz_table_cache_free(pz_table_cache *table_cache); /* once no worker holds tables */

/* Starts as {table_cache}, and belongs to one thread. */
typedef struct {
    pz_table_cache *table_cache;
    struct pz_tables *tables;
} pz_worker;

void pz_worker_run(pz_worker *worker, pz_assignment *assignment);

/* Releases the tables that it holds, if any. */
void pz_worker_release_tables(pz_worker *worker);

/* Starts a thread that leaves all signals to the others. */
pz_status pz_thread_start(pthread_t *thread, void *(*run)(void *), void *argument, pz_error *error);

/* Waits at most that long on a condition from pz_thread_init_timed, whose clock never steps. */
void pz_thread_init_timed(pthread_cond_t *condition);
void pz_thread_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds);
