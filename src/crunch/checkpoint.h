/* Checkpoints: saving the scheduler's units, chunks, results and failures, in batches.
 *
 * A job's chunks and the units that made them go in together, so whatever moment a run is killed
 * at, the database holds a state that the job really passed through. */
#pragma once

#include "base/ids.h"
#include "crunch/eta.h"
#include "crunch/progress.h"
#include "store/work/finish_job.h"

typedef struct {
    uint64_t jobs, cases, failures; /* that ended */
    uint64_t units;
    double seconds; /* of processor time */
} pz_work_totals;

/* Starts with the first five members set. */
typedef struct {
    pz_store *store;
    pz_scheduler *scheduler;
    pz_progress_printer *printer;
    pz_eta *eta;
    bool sharded;

    pz_work_totals saved;
    pz_job_report *unsaved;       /* collected, and left for the next transaction */
    pz_job_report *finishing;     /* saved, but some of their cases still lack results */
    pz_finish_state finish_state; /* of the first of those */
    pz_ids stale;                 /* jobs to plan again before they may run, the next one last */
    bool requeued; /* a job has been put back into the queue; the dispatcher clears it */
} pz_checkpoint;

static inline bool pz_checkpoint_behind(const pz_checkpoint *checkpoint) {
    return checkpoint->unsaved || checkpoint->finishing || checkpoint->stale.count > 0;
}

/* Adds the jobs whose reports it still holds, and the stale ones. */
void pz_checkpoint_list_jobs(const pz_checkpoint *checkpoint, pz_ids *jobs);

/* One short transaction, which also writes the heartbeat, unless the database is busy. */
pz_status pz_checkpoint_save(pz_checkpoint *checkpoint, bool *begun, pz_error *error);

/* After a stop: records that no job is running, unless the database is busy. */
pz_status pz_checkpoint_save_stopped(pz_checkpoint *checkpoint, pz_error *error);

/* Frees all that it and the scheduler still hold, and returns how much that was. */
pz_work_totals pz_checkpoint_abandon(pz_checkpoint *checkpoint);
