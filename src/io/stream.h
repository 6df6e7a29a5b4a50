/* A named source of bytes: a file, stdin or an archive member. */
#ifndef PZ_IO_STREAM_H
#define PZ_IO_STREAM_H

#include "base/buffer.h"

enum { PZ_MAX_FILE_BYTES = 1 << 30, PZ_PEEK_BYTES = 512 };

typedef struct pz_stream pz_stream;
struct pz_stream {
    const char *name; /* as messages should give it */

    /* What a kind of stream supplies. Callers use pz_stream_read and pz_stream_close. */
    pz_status (*read)(pz_stream *stream, uint8_t *into, size_t size, size_t *got, pz_error *error);
    void (*close)(pz_stream *stream);

    bool limited;      /* more than PZ_MAX_FILE_BYTES is refused; the opener may set it */
    uint64_t length;   /* if it is known in advance, else 0 */
    uint64_t supplied; /* by `read`, so far */
    uint8_t ahead[PZ_PEEK_BYTES];
    size_t ahead_size;
};

/* Opens a file, or stdin for "-". Gzip is unpacked on the way. */
pz_status pz_stream_open(const char *path, pz_stream **stream, pz_error *error);

/* If `*stream` holds gzip, replaces it with one that unpacks it and owns it. */
pz_status pz_stream_unpack(pz_stream **stream, pz_error *error);

/* Reads up to `size` bytes; `*got` is 0 only at the end. */
pz_status pz_stream_read(pz_stream *stream, uint8_t *into, size_t size, size_t *got,
                         pz_error *error);

/* Before anything is read: the first PZ_PEEK_BYTES, or all if there are fewer. Consumes nothing. */
pz_status pz_stream_peek(pz_stream *stream, pz_bytes *start, pz_error *error);

/* Whether gzip has given a sixteenth of `limit` as only padding unpacks, at 500 to 1, and may pass
 * it at that rate. To find out for sure would take seconds a gigabyte. */
bool pz_stream_is_bomb(const pz_stream *stream, uint64_t limit);

/* Takes NULL too. */
void pz_stream_close(pz_stream *stream);

/* Whether a path can be opened twice, as a pipe and "-" cannot. */
bool pz_is_plain_file(const char *path);

/* The failure of a file that is past PZ_MAX_FILE_BYTES. */
pz_status pz_refuse_large_file(const char *name, pz_error *error);

/* Whether the bytes begin with a signature, which is a string literal and may hold NULs. */
#define PZ_BEGINS_WITH(bytes, signature)                                                           \
    ((bytes).size >= sizeof(signature) - 1 &&                                                      \
     __builtin_memcmp((bytes).data, signature, sizeof(signature) - 1) == 0)

#endif
