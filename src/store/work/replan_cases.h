/* Giving a case a quicker job than the one that it waits on. A sweep of every K on 18x18 is one
 * long job, and whoever then asks for K=3 alone should not have to wait for it, nor fail with it.
 */
#pragma once

#include "store/ids.h"
#include "store/store.h"

/* Follows an ingest. Removes the jobs that others now cover, plans these cases by themselves, and
 * moves those that gain much by it. The caller holds a write transaction. */
pz_status pz_store_replan_cases(pz_store *store, pz_ids *cases, pz_error *error);
