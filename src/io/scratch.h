/* Bytes that are put aside and read back from any place. The latest megabyte stays in memory, and
 * the rest goes to a nameless file in $TMPDIR. */
#ifndef PZ_IO_SCRATCH_H
#define PZ_IO_SCRATCH_H

#include "base/buffer.h"

/* Starts as {0}. */
typedef struct {
    pz_buffer tail;
    uint64_t flushed; /* bytes in the file, which come before the tail */
    pz_buffer window; /* the part of the file that was read last, for small reads in order */
    uint64_t window_at;
    bool has_file;
    int file;
} pz_scratch;

static inline uint64_t pz_scratch_size(const pz_scratch *scratch) {
    return scratch->flushed + scratch->tail.size;
}

pz_status pz_scratch_append(pz_scratch *scratch, const void *data, size_t size, pz_error *error);

/* Reads exactly `size` bytes, all of which have been appended. */
pz_status pz_scratch_read(pz_scratch *scratch, uint64_t offset, void *into, size_t size,
                          pz_error *error);

/* Moves everything into the file, so that `file` may be read directly. */
pz_status pz_scratch_flush(pz_scratch *scratch, pz_error *error);

void pz_scratch_free(pz_scratch *scratch);

#endif
