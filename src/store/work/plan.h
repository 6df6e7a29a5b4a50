/* Moving stored records on: from a job's total to results, and from results to the next job. */
#ifndef PZ_STORE_WORK_PLAN_H
#define PZ_STORE_WORK_PLAN_H

#include "puzzles/puzzle.h"
#include "store/tables/jobs.h"

/* Makes each record that is not done wait on its next job, after taking all that finished jobs
 * already tell of it. The records are distinct and equal to their rows. */
pz_status pz_store_plan(pz_store *store, pz_records *records, pz_error *error);

/* Shows a planner the jobs that a plan of these records would name, and changes nothing. */
pz_status pz_offer_plan(const pz_records *records, pz_planner *planner, pz_error *error);

/* The processor time of those jobs, without the ones that are already finished. */
pz_status pz_store_price_plan(pz_store *store, const pz_records *records, double *seconds,
                              pz_error *error);

/* Gives records what a job's total tells, and saves them. Fails with PZ_DISAGREES, having saved
 * nothing, if the puzzle rejects the total. */
pz_status pz_store_apply_total(pz_store *store, const pz_stored_job *stored, pz_bytes total,
                               pz_record *const *records, size_t count, pz_error *error);

#endif
