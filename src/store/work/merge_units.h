/* Merging the saved units of another database's unfinished jobs, after pz_merger_finish. */
#pragma once

#include "store/work/merge.h"

typedef struct {
    uint64_t new_units;
    bool search_gains; /* it is a search, of which they have settled a part that we had not */
    bool damaged;      /* some of theirs are, and were left out */
    bool outdated;     /* theirs are from a version that cut the job differently */
    bool conflict;     /* the same units have another result there; neither is kept */
} pz_merged_units;

/* Their unfinished jobs that have saved units. */
pz_status pz_merger_list_started_jobs(pz_merger *merger, pz_ids *jobs, pz_error *error);

/* Gives our copy of their job the units of both, each once. If we planned its cases differently,
 * the job is added, and takes those of them that do not lose by it. */
pz_status pz_merger_add_units(pz_merger *merger, int64_t their_id, pz_merged_units *merged,
                              pz_error *error);
