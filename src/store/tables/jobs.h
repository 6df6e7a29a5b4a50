/* The job table: loading, finding, adding and closing rows. The caller holds a transaction.
 *
 * A case that is not done waits on exactly one job, pending or failed, and every such job has a
 * case that waits on it. */
#pragma once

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

/* A finished job whose total answers for `job`. The id stays 0 if there is none. */
pz_status pz_job_row_find_finished(pz_store *store, const pz_job *job, pz_stored_job *finished,
                                   pz_error *error);

/* The id of the unfinished job that is `job`, which is added if there is none. */
pz_status pz_job_row_ensure(pz_store *store, const pz_job *job, int64_t *id, pz_error *error);

/* Marks it done, keeps the total if its kind does, and deletes its units. */
pz_status pz_job_row_close(pz_store *store, const pz_stored_job *stored, pz_bytes total,
                           pz_error *error);
