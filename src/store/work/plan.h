/* Planning: giving each unfinished case its next job, and the results that jobs' totals hold. */
#pragma once

#include "puzzles/puzzle.h"
#include "store/tables/jobs.h"

/* Makes each record that is not done wait on its next job, after giving it the results that
 * finished jobs hold. The records are distinct and equal to their rows. */
pz_status pz_store_plan(pz_store *store, pz_records *records, pz_error *error);

/* Gives a planner the next jobs of the records that are not done, puzzle by puzzle. */
pz_status pz_plan_records(pz_record *records, size_t count, pz_planner *planner, pz_error *error);

/* The processor time of those jobs, without the ones that are already finished. */
pz_status pz_store_estimate_plan(pz_store *store, const pz_records *records, double *seconds,
                                 pz_error *error);

/* Gives records the results in a job's total, and saves them. If the job is at fault and not the
 * database, it saves nothing and sets `job_failed`; PZ_DISAGREES then means that the total is
 * wrong. */
pz_status pz_store_apply_total(pz_store *store, const pz_stored_job *stored, pz_bytes total,
                               pz_record *const *records, size_t count, bool *job_failed,
                               pz_error *error);
