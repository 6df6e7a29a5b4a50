/* A stdio stream over a pz_scratch. */
#include "io/spool.h"

#include <stdlib.h>

#include "base/memory.h"
#include "io/scratch.h"

typedef struct {
    pz_scratch scratch;
    uint64_t read;
} spool_state;

/* A stream remembers that it failed but not why, so the cause waits here, as errno would. */
static _Thread_local pz_error last_failure;

static ssize_t write_spool(void *cookie, const char *data, size_t size) {
    spool_state *spool = cookie;
    return pz_scratch_append(&spool->scratch, data, size, &last_failure) == PZ_OK ? (ssize_t)size
                                                                                  : 0;
}

static ssize_t read_spool(void *cookie, char *into, size_t size) {
    spool_state *spool = cookie;
    const uint64_t left = pz_scratch_size(&spool->scratch) - spool->read;
    const size_t step = size < left ? size : (size_t)left;
    if (pz_scratch_read(&spool->scratch, spool->read, into, step, &last_failure) != PZ_OK)
        return -1;
    spool->read += step;
    return (ssize_t)step;
}

static int close_spool(void *cookie) {
    pz_scratch_free(&((spool_state *)cookie)->scratch);
    free(cookie);
    return 0;
}

pz_status pz_spool_open(FILE **spool, pz_error *error) {
    spool_state *state = pz_xcalloc(1, sizeof *state);
    *spool = fopencookie(
        state, "w+",
        (cookie_io_functions_t){.read = read_spool, .write = write_spool, .close = close_spool});
    if (*spool)
        return PZ_OK;
    free(state);
    return PZ_FAIL(error, PZ_FAILED, "out of memory");
}

pz_status pz_spool_check(FILE *spool, pz_error *error) {
    return ferror(spool) ? PZ_FAIL(error, PZ_FAILED, "%s", last_failure.message) : PZ_OK;
}

/* Reading has its own position, which is still at the start. */
pz_status pz_spool_rewind(FILE *spool, pz_error *error) {
    fflush(spool);
    return pz_spool_check(spool, error);
}

pz_status pz_spool_copy(FILE *spool, FILE *out, pz_error *error) {
    PZ_TRY(pz_spool_rewind(spool, error));
    char block[1 << 16];
    for (size_t size; (size = fread(block, 1, sizeof block, spool)) > 0;)
        if (fwrite(block, 1, size, out) < size)
            break;
    return pz_spool_check(spool, error);
}
