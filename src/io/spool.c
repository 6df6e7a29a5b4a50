/* Temporary files. They come from mkostemp because tmpfile ignores $TMPDIR. */
#include "io/spool.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"

static const char *temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

static pz_status fail(pz_error *error) {
    pz_error_set_errno(error, "cannot use a temporary file in %s", temporary_folder());
    return PZ_FAIL(error, PZ_FAILED, "%s; set TMPDIR to a folder with room", error->message);
}

pz_status pz_spool_open(FILE **spool, pz_error *error) {
    char *path = pz_xasprintf("%s/puzzledb-XXXXXX", temporary_folder());
    const int descriptor = mkostemp(path, O_CLOEXEC);
    *spool = descriptor < 0 || unlink(path) != 0 ? NULL : fdopen(descriptor, "w+");
    const pz_status status = *spool ? PZ_OK : fail(error);
    if (!*spool && descriptor >= 0)
        close(descriptor);
    free(path);
    return status;
}

pz_status pz_spool_check(FILE *spool, pz_error *error) {
    return ferror(spool) ? fail(error) : PZ_OK;
}

pz_status pz_spool_write(FILE *spool, const void *data, size_t size, pz_error *error) {
    return fwrite(data, 1, size, spool) == size ? PZ_OK : fail(error);
}

pz_status pz_spool_read(FILE *spool, void *into, size_t size, pz_error *error) {
    return fread(into, 1, size, spool) == size ? PZ_OK : fail(error);
}

pz_status pz_spool_seek(FILE *spool, off_t offset, int whence, pz_error *error) {
    return fseeko(spool, offset, whence) == 0 ? pz_spool_check(spool, error) : fail(error);
}

pz_status pz_spool_rewind(FILE *spool, pz_error *error) {
    return pz_spool_seek(spool, 0, SEEK_SET, error);
}

pz_status pz_spool_copy(FILE *spool, FILE *out, pz_error *error) {
    PZ_TRY(pz_spool_rewind(spool, error));
    char block[1 << 16];
    for (size_t size; (size = fread(block, 1, sizeof block, spool)) > 0;)
        if (fwrite(block, 1, size, out) < size)
            break;
    return pz_spool_check(spool, error);
}
