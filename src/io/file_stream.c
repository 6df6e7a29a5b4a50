/* Streams over files and stdin. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "io/stream.h"

bool pz_is_plain_file(const char *path) {
    struct stat info;
    return strcmp(path, "-") != 0 && stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

typedef struct {
    pz_stream stream;
    char *name;
    int descriptor;
    bool ended; /* a terminal would wait for a second Ctrl-D on another read */
} file_stream;

static pz_status read_file(pz_stream *stream, uint8_t *into, size_t size, size_t *got,
                           pz_error *error) {
    file_stream *file = (file_stream *)stream;
    ssize_t count = 0;
    while (!file->ended && (count = read(file->descriptor, into, size)) < 0)
        if (errno == EISDIR)
            return PZ_FAIL(error, PZ_BAD_INPUT, "%s: a folder; expected a file", stream->name);
        else if (errno != EINTR)
            return PZ_FAIL_ERRNO(error, PZ_FAILED, "%s: cannot read", stream->name);
    file->ended = count == 0;
    *got = (size_t)count;
    return PZ_OK;
}

static void close_file(pz_stream *stream) {
    file_stream *file = (file_stream *)stream;
    close(file->descriptor);
    free(file->name);
    free(file);
}

pz_status pz_stream_open(const char *path, pz_stream **stream, pz_error *error) {
    *stream = NULL;
    const bool standard = strcmp(path, "-") == 0;
    const char *name = standard ? "stdin" : path;
    const int descriptor =
        standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return PZ_FAIL_ERRNO(error, PZ_BAD_INPUT, "%s: cannot open", name);

    file_stream *file = pz_xcalloc(1, sizeof *file);
    file->name = pz_xstrdup(name);
    file->descriptor = descriptor;
    file->stream = (pz_stream){.name = file->name, .read = read_file, .close = close_file};
    struct stat info;
    if (fstat(descriptor, &info) == 0 && S_ISREG(info.st_mode))
        file->stream.length = (uint64_t)info.st_size;

    pz_stream *opened = &file->stream;
    const pz_status status = pz_stream_unpack(&opened, error);
    if (status == PZ_OK)
        *stream = opened;
    else
        pz_stream_close(opened);
    return status;
}
