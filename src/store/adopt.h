/* Taking over what another database holds. Both stores are in transactions. */
#ifndef PZ_STORE_ADOPT_H
#define PZ_STORE_ADOPT_H

#include "store/loader.h"
#include "store/release.h"

/* Gives a loader the cases and expected answers of one of the other database's inputs. */
pz_status pz_store_copy_input_cases(pz_store *from, int64_t input_id, pz_loader *loader,
                                    pz_error *error);

/* Starts with only the two stores. */
typedef struct {
    pz_store *into, *from;
    pz_ids their_jobs; /* the finished ones, in order */
    int64_t *copies;   /* our id for each, or 0 */
    pz_ids left_jobs;  /* that our cases have stopped waiting on */
    pz_records unfinished;
} pz_adoption;

/* Adds to our record, and to its row, the values that only theirs has, with the list and the jobs
 * that made them. They are records of one case that do not disagree. Takes from `theirs`. */
pz_status pz_adoption_take(pz_adoption *adoption, pz_record *ours, pz_record *theirs,
                           pz_error *error);

/* Plans what is still to do, and deletes the work that is no longer needed. */
pz_status pz_adoption_finish(pz_adoption *adoption, pz_error *error);
void pz_adoption_free(pz_adoption *adoption);

#endif
