/* Repair: rebuilding the data that is derived from the cases, which is their states, their jobs and
 * the boards' totals. */
#pragma once

#include "store/store.h"

/* Deletes no result, and no saved unit that could still be used. Reads every case and job. The
 * caller holds a write transaction. */
pz_status pz_store_repair(pz_store *store, const pz_stop *stop, pz_error *error);
