/* Merging: copying inputs and results from another database. Both stores are in transactions. */
#pragma once

#include "store/work/gc.h"
#include "store/work/loader.h"

/* Starts with only the two stores. */
typedef struct {
    pz_store *into, *from;
    pz_ids their_jobs; /* the finished ones, in order */
    int64_t *copies;   /* our id for each; 0 until it is copied, -1 if it is damaged */
    pz_ids left_jobs;  /* that our cases have stopped waiting on */
    pz_ids boards;     /* that have gained a count */
    pz_records unfinished;
} pz_merger;

/* Gives the cases and expected answers of their input to the one that the loader has begun. */
pz_status pz_merger_copy_input(pz_merger *merger, const pz_input *theirs, pz_loader *loader,
                               pz_error *error);

/* For two copies of one sweep: gives ours the cases that were dropped here but not there. */
pz_status pz_merger_fill_input(pz_merger *merger, const pz_input *theirs, const pz_input *ours,
                               pz_loader *loader, bool *grew, pz_error *error);

/* Adds to our record, and to its row, the values that only theirs has, with the list and the jobs
 * that made them. They are records of one case that do not disagree. Takes from `theirs`. */
pz_status pz_merger_add_result(pz_merger *merger, pz_record *ours, pz_record *theirs,
                               pz_error *error);

/* Copies the chunks of the first `boards` boards of their list to ours, and adds up their bytes. */
pz_status pz_merger_copy_chunks(pz_merger *merger, const pz_record *theirs, uint64_t boards,
                                pz_record *ours, pz_error *error);

/* Plans what is still to do, and deletes the work that is no longer needed. */
pz_status pz_merger_finish(pz_merger *merger, pz_error *error);
void pz_merger_free(pz_merger *merger);
