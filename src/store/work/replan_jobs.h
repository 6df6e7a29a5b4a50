/* Replanning a job once some of its cases no longer wait on it. */
#pragma once

#include "store/ids.h"
#include "store/store.h"

/* Plans again the cases that are left, since less work may now do, unless that would waste what a
 * job has done. Then deletes the jobs that nothing waits on, and adds to `deleted`. The caller
 * holds a write transaction. */
pz_status pz_store_replan_jobs(pz_store *store, pz_ids *jobs, uint64_t *deleted, pz_error *error);
