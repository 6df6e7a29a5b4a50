/* From the database to the scheduler: the cheapest pending jobs, a window at a time.
 *
 * The feeder moves a cursor along the queue. When the queue changes behind it, through an ingest or
 * through jobs that follow finished ones, it starts again from the cheapest job and steps over
 * those that are out already. */
#ifndef PZ_CRUNCH_DISPATCH_H
#define PZ_CRUNCH_DISPATCH_H

#include "crunch/checkpoint.h"
#include "store/ids.h"
#include "store/tables/jobs.h"
#include "store/tables/queue.h"

/* Starts with `walk.dataset`, `walk.stop` and the four pointers set. */
typedef struct {
    pz_queue_walk walk;
    pz_store *store;
    pz_scheduler *scheduler;
    const pz_checkpoint *checkpoint;
    pz_progress_printer *printer;

    uint64_t fed; /* jobs, in all */
    bool stale;   /* set it to make the feeder start again */
    pz_queue_marks marks;
    pz_queue_place cursor;
    pz_ids out;       /* the jobs that were out when it last started again, in order */
    size_t room;      /* for jobs, in this walk */
    bool renewing;    /* this walk fills the window anew, so jobs that are out take room too */
    double next_cost; /* of the job at which it ended */
    pz_stored_job loaded;
} pz_dispatcher;

/* Looks for changes, takes back dropped jobs, and adds `wanted` more. */
pz_status pz_dispatch(pz_dispatcher *dispatcher, size_t wanted, pz_error *error);

void pz_dispatcher_free(pz_dispatcher *dispatcher);

#endif
