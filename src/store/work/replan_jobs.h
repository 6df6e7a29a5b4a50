/* Replanning jobs that are no longer the best way to answer their cases. The caller holds a write
 * transaction. */
#pragma once

#include "store/ids.h"
#include "store/store.h"

/* A pending job that has not started gives its cases to one that covers it, and is deleted, unless
 * it is much cheaper. */
pz_status pz_store_remove_covered_jobs(pz_store *store, pz_error *error);

/* Plans again the cases that are left, since less work may now do, unless that would waste what a
 * job has done. Then deletes the jobs that nothing waits on, and adds to `deleted`. */
pz_status pz_store_replan_jobs(pz_store *store, pz_ids *jobs, uint64_t *deleted, pz_error *error);
