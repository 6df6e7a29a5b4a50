/* From the scheduler to the database: units, chunks, results and failures, in batches.
 *
 * A job's chunks and the units that made them go in together, so whatever moment a run is killed
 * at, the database holds a state that the job really passed through. */
#ifndef PZ_CRUNCH_CHECKPOINT_H
#define PZ_CRUNCH_CHECKPOINT_H

#include "crunch/eta.h"
#include "crunch/progress.h"
#include "store/work/finish_job.h"

typedef struct {
    uint64_t jobs, cases, failures; /* that ended */
    uint64_t units;
    double seconds; /* of processor time */
} pz_work;

/* Starts with the four pointers set. */
typedef struct {
    pz_store *store;
    pz_scheduler *scheduler;
    pz_progress_printer *printer;
    pz_eta *eta;

    pz_work saved;
    pz_job_report *unsaved; /* collected, and left for the next transaction */
    pz_job_report
        *unfinished_reports;      /* saved, but with cases that have yet to get their results */
    pz_finish_state finish_state; /* of the first of those */
} pz_checkpoint;

static inline bool pz_checkpoint_behind(const pz_checkpoint *checkpoint) {
    return checkpoint->unsaved || checkpoint->unfinished_reports;
}

/* One short transaction, with the outlook's bulletin, if the database can be had at once. */
pz_status pz_checkpoint_save(pz_checkpoint *checkpoint, bool *begun, pz_error *error);

/* Frees all that the saver and the scheduler still hold, and says how much that was. */
pz_work pz_checkpoint_abandon(pz_checkpoint *checkpoint);

#endif
