/* The saved units of unfinished jobs. The caller holds a transaction. */
#pragma once

#include "sched/done_ranges.h"
#include "store/store.h"

/* Adds a job's valid units to empty ranges. Those of another version of its kind are left out,
 * and so are those that fail their checksum or do not fold, which sets `damaged`. */
pz_status pz_store_load_units(pz_store *store, int64_t job_id, const pz_job *job,
                              pz_done_ranges *done_ranges, bool *damaged, pz_error *error);

/* Whether it has saved units of another version of its kind. */
pz_status pz_store_has_outdated_units(pz_store *store, int64_t job_id, const pz_job *job,
                                      bool *outdated, pz_error *error);

/* How many units are saved, valid or not. */
pz_status pz_store_count_units(pz_store *store, int64_t job_id, uint64_t *units, pz_error *error);

/* Replaces all that were saved before. */
pz_status pz_store_save_units(pz_store *store, int64_t job_id, const pz_job *job,
                              const pz_done_ranges *done_ranges, pz_error *error);
