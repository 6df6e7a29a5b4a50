/* Output held back in scratch space: written in full, then read once from the start. */
#ifndef PZ_TEXT_SPOOL_H
#define PZ_TEXT_SPOOL_H

#include <stdio.h>

#include "text/scratch.h"

/* Starts as {0}, and does not move while it is open. */
typedef struct {
    FILE *file;

    pz_scratch scratch;
    uint64_t read;
    pz_status status; /* stdio keeps no cause, so the first failure is kept here */
    pz_error error;
} pz_spool;

pz_status pz_spool_open(pz_spool *spool, pz_error *error);
void pz_spool_close(pz_spool *spool);

/* Fails if a write or a read has failed. */
pz_status pz_spool_check(const pz_spool *spool, pz_error *error);

/* Ends the writing and starts the reading. */
pz_status pz_spool_rewind(pz_spool *spool, pz_error *error);

/* Rewinds, and copies everything to `out`. It ends early at a write error, which is the caller's to
 * find with ferror. */
pz_status pz_spool_copy(pz_spool *spool, FILE *out, pz_error *error);

#endif
