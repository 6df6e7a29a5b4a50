#include "text/spool.h"

static ssize_t write_spool(void *cookie, const char *data, size_t size) {
    pz_spool *spool = cookie;
    if (spool->status == PZ_OK)
        spool->status = pz_scratch_append(&spool->scratch, data, size, &spool->error);
    return spool->status == PZ_OK ? (ssize_t)size : 0;
}

static ssize_t read_spool(void *cookie, char *into, size_t size) {
    pz_spool *spool = cookie;
    const uint64_t left = pz_scratch_size(&spool->scratch) - spool->read;
    const size_t step = size < left ? size : (size_t)left;
    if (spool->status == PZ_OK)
        spool->status = pz_scratch_read(&spool->scratch, spool->read, into, step, &spool->error);
    if (spool->status != PZ_OK)
        return -1;
    spool->read += step;
    return (ssize_t)step;
}

pz_status pz_spool_open(pz_spool *spool, pz_error *error) {
    spool->file =
        fopencookie(spool, "w+", (cookie_io_functions_t){.read = read_spool, .write = write_spool});
    return spool->file ? PZ_OK : PZ_FAIL_ERRNO(error, PZ_FAILED, "cannot hold the output");
}

void pz_spool_close(pz_spool *spool) {
    if (spool->file)
        fclose(spool->file);
    spool->file = NULL;
    pz_scratch_free(&spool->scratch);
}

pz_status pz_spool_check(const pz_spool *spool, pz_error *error) {
    if (spool->status != PZ_OK)
        *error = spool->error;
    return spool->status;
}

/* Reading has its own position, which is still at the start. */
pz_status pz_spool_rewind(pz_spool *spool, pz_error *error) {
    fflush(spool->file);
    return pz_spool_check(spool, error);
}

pz_status pz_spool_copy(pz_spool *spool, FILE *out, pz_error *error) {
    PZ_TRY(pz_spool_rewind(spool, error));
    char block[1 << 16];
    for (ssize_t size; (size = read_spool(spool, block, sizeof block)) > 0;)
        if (fwrite(block, (size_t)size, 1, out) != 1)
            break;
    return pz_spool_check(spool, error);
}
