/* A job's row, and the step from its total to its cases' results. The caller holds a transaction.
 *
 * A case that is not done waits on exactly one job, pending or failed, and every such job has a
 * case that waits on it. */
#ifndef PZ_STORE_TABLES_JOBS_H
#define PZ_STORE_TABLES_JOBS_H

#include "sched/job.h"
#include "store/store.h"

/* Owns what `job` borrows. */
typedef struct {
    int64_t id;
    pz_job job;
    pz_buffer subject;
    pz_buffer total; /* if has_total */
    bool has_total;  /* it is done, and kept a total that this version can use */
} pz_stored_job;

/* The id stays 0 if there is no such job. Fails with PZ_DISAGREES if the row is damaged, which is
 * no reason to give up other jobs. Starts as {0}, and may be used again. */
pz_status pz_store_load_job(pz_store *store, int64_t id, pz_stored_job *job, pz_error *error);
void pz_stored_job_free(pz_stored_job *job);

/* Starts as {0}. */
typedef struct {
    int64_t last_case; /* where to go on from */
    uint64_t cases;    /* that have become done */
    bool finished;
} pz_finish_state;

/* Gives a pending job's total to some of the cases that wait on it, for a tenth of a second or so,
 * and plans their next jobs. Call it until `finished`: the job is then done, with progress 1 and
 * finished_at set, and its units are gone. The calls may be in different transactions. A job that
 * has been dropped is finished at once. Fails with PZ_DISAGREES if the puzzle rejects the total, or
 * if only damaged cases are left waiting: the caller then marks the job failed, and commits. */
pz_status pz_store_finish_job(pz_store *store, int64_t job_id, pz_bytes total,
                              pz_finish_state *finish_state, pz_error *error);

#endif
