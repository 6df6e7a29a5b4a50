/* File streams, and gzip decompression on top of any stream. */
#include "io/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "base/memory.h"

static size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

pz_status pz_refuse_large_file(const char *name, pz_error *error) {
    return PZ_FAIL(error, PZ_BAD_INPUT,
                   "%s: larger than the limit of 1 GiB a file once unpacked; split it", name);
}

bool pz_is_plain_file(const char *path) {
    struct stat info;
    return strcmp(path, "-") != 0 && stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

static pz_status read_checked(pz_stream *stream, uint8_t *into, size_t size, size_t *got,
                              pz_error *error) {
    PZ_TRY(stream->read(stream, into, size, got, error));
    stream->position += *got;
    if (stream->limited &&
        (stream->position > PZ_MAX_FILE_BYTES || stream->length > PZ_MAX_FILE_BYTES))
        return pz_refuse_large_file(stream->name, error);
    if (stream->limited && pz_stream_is_bomb(stream, PZ_MAX_FILE_BYTES))
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "%s: is on course to unpack to more than the limit of 1 GiB a file; if it "
                       "is min_size, unpack it first",
                       stream->name);
    return PZ_OK;
}

pz_status pz_stream_read(pz_stream *stream, uint8_t *into, size_t size, size_t *got,
                         pz_error *error) {
    if (stream->peeked_size == 0)
        return read_checked(stream, into, size, got, error);
    *got = min_size(size, stream->peeked_size);
    memcpy(into, stream->peeked, *got);
    stream->peeked_size -= *got;
    memmove(stream->peeked, stream->peeked + *got, stream->peeked_size);
    return PZ_OK;
}

pz_status pz_stream_peek(pz_stream *stream, pz_bytes *start, pz_error *error) {
    for (size_t got = 1; got > 0 && stream->peeked_size < PZ_PEEK_BYTES; stream->peeked_size += got)
        PZ_TRY(read_checked(stream, stream->peeked + stream->peeked_size,
                            PZ_PEEK_BYTES - stream->peeked_size, &got, error));
    *start = (pz_bytes){stream->peeked, stream->peeked_size};
    return PZ_OK;
}

void pz_stream_close(pz_stream *stream) {
    if (stream)
        stream->close(stream);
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

/* This uses inflate, since gzread needs a descriptor and takes a truncated file for a whole one. */
typedef struct {
    pz_stream stream;
    pz_stream *source;
    z_stream zlib;
    bool member_ended; /* a gzip member has just ended; padding or another member may follow */
    uint8_t input[1 << 15];
} gzip_stream;

static pz_status refill(gzip_stream *gzip, pz_error *error) {
    size_t got;
    PZ_TRY(pz_stream_read(gzip->source, gzip->input, sizeof gzip->input, &got, error));
    gzip->zlib.next_in = gzip->input;
    gzip->zlib.avail_in = (uInt)got;
    if (got == 0 && !gzip->member_ended)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "%s: the gzip file is truncated; copy or download it again",
                       gzip->stream.name);
    return PZ_OK;
}

static pz_status inflate_some(gzip_stream *gzip, pz_error *error) {
    z_stream *zlib = &gzip->zlib;
    if (gzip->member_ended) {
        for (; zlib->avail_in > 0 && *zlib->next_in == 0; zlib->avail_in--)
            zlib->next_in++;
        if (zlib->avail_in == 0)
            return PZ_OK;
        inflateReset(zlib);
    }
    const int result = inflate(zlib, Z_NO_FLUSH);
    if (result != Z_OK && result != Z_STREAM_END)
        return PZ_FAIL(error, result == Z_MEM_ERROR ? PZ_FAILED : PZ_BAD_INPUT,
                       "%s: the gzip file is damaged (%s); copy or download it again",
                       gzip->stream.name, zlib->msg ? zlib->msg : zError(result));
    gzip->member_ended = result == Z_STREAM_END;
    return PZ_OK;
}

static pz_status read_gzip(pz_stream *stream, uint8_t *into, size_t size, size_t *got,
                           pz_error *error) {
    gzip_stream *gzip = (gzip_stream *)stream;
    z_stream *zlib = &gzip->zlib;
    zlib->next_out = into;
    zlib->avail_out = (uInt)min_size(size, PZ_MAX_FILE_BYTES);
    while (zlib->next_out == into) {
        if (zlib->avail_in == 0)
            PZ_TRY(refill(gzip, error));
        if (zlib->avail_in == 0)
            break;
        PZ_TRY(inflate_some(gzip, error));
    }
    *got = (size_t)(zlib->next_out - into);
    return PZ_OK;
}

static void close_gzip(pz_stream *stream) {
    gzip_stream *gzip = (gzip_stream *)stream;
    inflateEnd(&gzip->zlib);
    pz_stream_close(gzip->source);
    free(gzip);
}

bool pz_stream_is_bomb(const pz_stream *stream, uint64_t limit) {
    enum { PADDING_RATIO = 500 };
    if (stream->read != read_gzip || stream->position < limit / 16)
        return false;
    const pz_stream *source = ((const gzip_stream *)stream)->source;
    const uint64_t ratio = stream->position / source->position;
    return ratio >= PADDING_RATIO && (source->length == 0 || source->length > limit / ratio);
}

pz_status pz_stream_unpack(pz_stream **stream, pz_error *error) {
    enum { GZIP_ONLY = 16 + MAX_WBITS };
    pz_stream *source = *stream;
    pz_bytes start;
    PZ_TRY(pz_stream_peek(source, &start, error));
    if (!PZ_BEGINS_WITH(start, "\x1f\x8b"))
        return PZ_OK;

    gzip_stream *gzip = pz_xcalloc(1, sizeof *gzip);
    if (inflateInit2(&gzip->zlib, GZIP_ONLY) != Z_OK) {
        free(gzip);
        return PZ_FAIL(error, PZ_FAILED, "%s: no memory to unpack it", source->name);
    }
    gzip->stream = (pz_stream){.name = source->name, .read = read_gzip, .close = close_gzip};
    gzip->source = source;
    *stream = &gzip->stream;
    return PZ_OK;
}
