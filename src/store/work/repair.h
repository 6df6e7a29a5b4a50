/* Rebuilding what follows from the cases: their states, their jobs and the boards' totals. */
#ifndef PZ_STORE_WORK_REPAIR_H
#define PZ_STORE_WORK_REPAIR_H

#include "store/store.h"

/* What `verify` says after a fault that pz_store_repair puts right. */
#define PZ_REPAIR_ADVICE "; 'puzzledb crunch --retry-failed' mends that"

/* Deletes no result, and no saved unit that could still be used. Reads every case and job. The
 * caller holds a write transaction. */
pz_status pz_store_repair(pz_store *store, const pz_stop *stop, pz_error *error);

#endif
