#include "text/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/memory.h"

enum { MOST_IN_MEMORY = 4 << 20, BLOCK = 64 << 10 };

typedef struct {
    pz_buffer head;
    size_t head_read;
    int tail; /* the file that holds what follows `head`, or -1 */
    char block[BLOCK];
} spool_state;

static const char *temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

static int open_nameless(void) {
    char *path = pz_format("%s/puzzledb-XXXXXX", temporary_folder());
    const int file = mkostemp(path, O_CLOEXEC);
    if (file >= 0)
        unlink(path);
    free(path);
    return file;
}

static ssize_t write_spool(void *cookie, const char *data, size_t size) {
    spool_state *spool = cookie;
    if (spool->tail < 0 && spool->head.size + size <= MOST_IN_MEMORY) {
        pz_buffer_append(&spool->head, data, size);
        return (ssize_t)size;
    }
    if (spool->tail < 0)
        spool->tail = open_nameless();
    size_t written = 0;
    while (spool->tail >= 0 && written < size) {
        const ssize_t step = write(spool->tail, data + written, size - written);
        if (step < 0)
            break;
        written += (size_t)step;
    }
    return (ssize_t)written;
}

static ssize_t read_spool(void *cookie, char *into, size_t size) {
    spool_state *spool = cookie;
    const size_t left = spool->head.size - spool->head_read;
    if (left == 0)
        return spool->tail < 0 ? 0 : read(spool->tail, into, size);
    const size_t step = size < left ? size : left;
    memcpy(into, spool->head.data + spool->head_read, step);
    spool->head_read += step;
    return (ssize_t)step;
}

/* Only to the start. NOLINTNEXTLINE(readability-non-const-parameter): stdio sets the type. */
static int seek_spool(void *cookie, off64_t *offset, int whence) {
    spool_state *spool = cookie;
    if (*offset != 0 || whence != SEEK_SET) {
        errno = ESPIPE;
        return -1;
    }
    spool->head_read = 0;
    return spool->tail >= 0 && lseek(spool->tail, 0, SEEK_SET) < 0 ? -1 : 0;
}

static int close_spool(void *cookie) {
    spool_state *spool = cookie;
    if (spool->tail >= 0)
        close(spool->tail);
    pz_buffer_free(&spool->head);
    free(spool);
    return 0;
}

pz_status pz_spool_open(FILE **spool, pz_error *error) {
    const cookie_io_functions_t functions = {
        .read = read_spool, .write = write_spool, .seek = seek_spool, .close = close_spool};
    spool_state *state = pz_allocate(1, sizeof *state);
    state->tail = -1;
    *spool = fopencookie(state, "w+", functions);
    if (!*spool) {
        free(state);
        return PZ_FAIL_ERRNO(error, PZ_FAILED, "cannot hold the output");
    }
    setvbuf(*spool, state->block, _IOFBF, sizeof state->block);
    return PZ_OK;
}

static pz_status no_room(pz_error *error) {
    pz_error_set_errno(error, "cannot hold the output in %s", temporary_folder());
    return PZ_FAIL(error, PZ_FAILED, "%s; set TMPDIR to a folder with room, or ask for fewer rows",
                   error->message);
}

pz_status pz_spool_check(FILE *spool, pz_error *error) {
    return ferror(spool) ? no_room(error) : PZ_OK;
}

pz_status pz_spool_rewind(FILE *spool, pz_error *error) {
    if (fflush(spool) != 0 || ferror(spool) || fseeko(spool, 0, SEEK_SET) != 0)
        return no_room(error);
    return PZ_OK;
}

pz_status pz_spool_copy(FILE *spool, FILE *out, pz_error *error) {
    PZ_TRY(pz_spool_rewind(spool, error));
    char block[BLOCK];
    for (size_t size; (size = fread(block, 1, sizeof block, spool)) > 0;)
        if (fwrite(block, 1, size, out) < size)
            break;
    return pz_spool_check(spool, error);
}
