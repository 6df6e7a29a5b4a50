/* Writing the planner's decisions to the rows. The caller holds a write transaction.
 *
 * A job that loses cases is planned again for those that stay, since less work may now do. If it
 * loses them all, it is parked with its saved units, or deleted if it has none. */
#pragma once

#include "base/ids.h"
#include "store/tables/jobs.h"

/* Makes each record that is not done wait on its next job, after giving it the results that
 * finished jobs hold. The records are distinct and equal to their rows. */
pz_status pz_store_plan(pz_store *store, pz_records *records, pz_error *error);

/* The same for new cases, whose rows it adds. */
pz_status pz_store_add_cases(pz_store *store, pz_records *records, pz_error *error);

/* Plans waiting cases again by themselves. A sweep of every K on 18x18 is one long job, and whoever
 * then asks for K=3 alone should not have to wait for it, nor fail with it. */
pz_status pz_store_replan_cases(pz_store *store, pz_ids *cases, pz_error *error);

/* Plans again the cases that wait on these jobs. `dropped` is NULL except for `drop`: the jobs that
 * are left idle are then deleted with their saved units, and added to it. */
pz_status pz_store_replan_jobs(pz_store *store, pz_ids *jobs, uint64_t *dropped, pz_error *error);

/* Renews the estimates of jobs from pz_store_stale_jobs, and plans them for the store's memory.
 * A shard keeps every job that fits, since its units add up only with those of the same job. */
pz_status pz_store_refit_jobs(pz_store *store, const int64_t *jobs, size_t count, bool sharded,
                              pz_error *error);
