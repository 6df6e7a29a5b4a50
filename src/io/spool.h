/* Output held back: written in full, then read once from the start. */
#ifndef PZ_IO_SPOOL_H
#define PZ_IO_SPOOL_H

#include <stdio.h>

#include "base/error.h"

/* It is kept in scratch space, so memory stays flat. The caller releases it with fclose. */
pz_status pz_spool_open(FILE **spool, pz_error *error);

/* Fails if a write has failed. Call it on the thread that wrote. */
pz_status pz_spool_check(FILE *spool, pz_error *error);

/* Ends the writing and starts the reading. */
pz_status pz_spool_rewind(FILE *spool, pz_error *error);

/* Rewinds, and copies everything to `out`. It ends early at a write error, which is the caller's to
 * find with ferror. */
pz_status pz_spool_copy(FILE *spool, FILE *out, pz_error *error);

#endif
