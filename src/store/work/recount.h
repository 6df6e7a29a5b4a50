/* Reading stored counts again from the total of the job that counted them. */
#pragma once

#include "puzzles/case.h"
#include "store/tables/jobs.h"

/* Appends the records whose count_job_id is this job, except those that are damaged. */
pz_status pz_store_counts_of_job(pz_store *store, int64_t job_id, pz_records *records,
                                 pz_error *error);

/* Appends a new record for each of `records`, with the count that the job's total gives it. */
pz_status pz_recount(const pz_stored_job *stored, const pz_record *const *records, size_t count,
                     pz_records *recounted, pz_error *error);

/* Whether the record's count_job_id must be damaged: the job's total can be read, but has no count
 * for this case. */
bool pz_is_wrong_count_job(const pz_stored_job *stored, const pz_record *record);
