#include "io/scratch.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"

enum { MAX_IN_MEMORY = 1 << 20, WINDOW_BYTES = 1 << 15 };

static const char *temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

static pz_status no_room(pz_error *error) {
    pz_error_set_errno(error, "cannot use a temporary file in %s", temporary_folder());
    return PZ_FAIL(error, PZ_FAILED, "%s; set TMPDIR to a folder with room", error->message);
}

static pz_status open_nameless(pz_scratch *scratch, pz_error *error) {
    char *path = pz_xasprintf("%s/puzzledb-XXXXXX", temporary_folder());
    scratch->file = mkostemp(path, O_CLOEXEC);
    scratch->has_file = scratch->file >= 0;
    const pz_status status = scratch->has_file ? PZ_OK : no_room(error);
    if (scratch->has_file)
        unlink(path);
    free(path);
    return status;
}

pz_status pz_scratch_flush(pz_scratch *scratch, pz_error *error) {
    if (!scratch->has_file)
        PZ_TRY(open_nameless(scratch, error));
    for (size_t done = 0; done < scratch->tail.size;) {
        const ssize_t step = pwrite(scratch->file, scratch->tail.data + done,
                                    scratch->tail.size - done, (off_t)(scratch->flushed + done));
        if (step < 0 && errno != EINTR)
            return no_room(error);
        done += step > 0 ? (size_t)step : 0;
    }
    scratch->flushed += scratch->tail.size;
    scratch->tail.size = 0;
    return PZ_OK;
}

pz_status pz_scratch_append(pz_scratch *scratch, const void *data, size_t size, pz_error *error) {
    if (scratch->tail.size + size > MAX_IN_MEMORY)
        PZ_TRY(pz_scratch_flush(scratch, error));
    pz_buffer_append(&scratch->tail, data, size);
    return PZ_OK;
}

static pz_status move_window(pz_scratch *scratch, uint64_t offset, pz_error *error) {
    scratch->window.size = 0;
    scratch->window_at = offset;
    uint8_t *room = pz_buffer_reserve(&scratch->window, WINDOW_BYTES);
    const ssize_t got = pread(scratch->file, room, WINDOW_BYTES, (off_t)offset);
    if (got <= 0)
        return no_room(error);
    scratch->window.size = (size_t)got;
    return PZ_OK;
}

pz_status pz_scratch_read(pz_scratch *scratch, uint64_t offset, void *into, size_t size,
                          pz_error *error) {
    assert(offset + size <= pz_scratch_size(scratch));
    uint8_t *to = into;
    while (size > 0 && offset < scratch->flushed) {
        if (offset - scratch->window_at >= scratch->window.size)
            PZ_TRY(move_window(scratch, offset, error));
        const size_t skipped = offset - scratch->window_at, there = scratch->window.size - skipped;
        const size_t step = size < there ? size : there;
        memcpy(to, scratch->window.data + skipped, step);
        to += step;
        offset += step;
        size -= step;
    }
    if (size > 0)
        memcpy(to, scratch->tail.data + (offset - scratch->flushed), size);
    return PZ_OK;
}

void pz_scratch_free(pz_scratch *scratch) {
    if (scratch->has_file)
        close(scratch->file);
    pz_buffer_free(&scratch->tail);
    pz_buffer_free(&scratch->window);
    *scratch = (pz_scratch){0};
}
