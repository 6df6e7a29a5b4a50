/* From the scheduler to the database: units, chunks, results and failures, in batches.
 *
 * A job's chunks and the units that made them go in together, so whatever moment a run is killed
 * at, the database holds a state that the job really passed through. */
#ifndef PZ_CRUNCH_CHECKPOINT_H
#define PZ_CRUNCH_CHECKPOINT_H

#include "crunch/eta.h"
#include "crunch/progress.h"
#include "store/tables/jobs.h"

typedef struct {
    uint64_t jobs, cases, failures; /* that ended */
    uint64_t units;
    double seconds; /* of processor time */
} pz_work;

/* Starts with the four pointers set. */
typedef struct {
    pz_store *store;
    pz_scheduler *scheduler;
    pz_display *display;
    pz_outlook *outlook;

    pz_work saved;
    pz_report *unsaved;       /* collected, and left for the next transaction */
    pz_report *unsettled;     /* saved, but with cases that have yet to get their results */
    pz_settlement settlement; /* of the first of those */
} pz_saver;

static inline bool pz_saver_behind(const pz_saver *saver) {
    return saver->unsaved || saver->unsettled;
}

/* One short transaction, with the outlook's bulletin, if the database can be had at once. */
pz_status pz_save(pz_saver *saver, bool *begun, pz_error *error);

/* Frees all that the saver and the scheduler still hold, and says how much that was. */
pz_work pz_saver_abandon(pz_saver *saver);

#endif
