/* A spool is a temporary stream. Beyond a megabyte, it is kept in an anonymous file in $TMPDIR. */
#pragma once

#include <stdio.h>

#include "base/error.h"

/* Writes must be at the end, and reads may be anywhere. The caller closes it with fclose. */
pz_status pz_spool_open(FILE **spool, pz_error *error);

/* Fails if a read or a write has failed. Call it before errno can change. */
pz_status pz_spool_check(FILE *spool, pz_error *error);

/* These write and read exactly `size` bytes. */
pz_status pz_spool_write(FILE *spool, const void *data, size_t size, pz_error *error);
pz_status pz_spool_read(FILE *spool, void *into, size_t size, pz_error *error);

/* fseeko, which is required between a write and a read. */
pz_status pz_spool_seek(FILE *spool, off_t offset, int whence, pz_error *error);
pz_status pz_spool_rewind(FILE *spool, pz_error *error);

/* Copies the whole spool to `out`. It stops at a write error, which the caller finds with ferror.
 */
pz_status pz_spool_copy(FILE *spool, FILE *out, pz_error *error);
