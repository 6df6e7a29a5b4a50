/* Finding, adding and closing rows of `job`, for the files of src/store. */
#ifndef PZ_STORE_TABLES_JOB_ROW_H
#define PZ_STORE_TABLES_JOB_ROW_H

#include "store/tables/jobs.h"

/* A finished job whose total answers for `job`. The id stays 0 if there is none. */
pz_status pz_job_row_find_finished(pz_store *store, const pz_job *job, pz_stored_job *finished,
                                   pz_error *error);

/* The id of the unfinished job that is `job`, which is added if there is none. */
pz_status pz_job_row_ensure(pz_store *store, const pz_job *job, int64_t *id, pz_error *error);

/* Marks it done, keeps the total if its kind does, and deletes its units. */
pz_status pz_job_row_close(pz_store *store, const pz_stored_job *stored, pz_bytes total,
                           pz_error *error);

#endif
