/* A named source of bytes: a file, stdin, an archive member or memory. */
#ifndef PZ_TEXT_STREAM_H
#define PZ_TEXT_STREAM_H

#include "base/buffer.h"

typedef struct pz_stream pz_stream;
struct pz_stream {
    const char *name; /* as messages should give it */

    /* Reads up to `size` bytes; `*got` is 0 only at the end. */
    pz_status (*read)(pz_stream *stream, uint8_t *into, size_t size, size_t *got, pz_error *error);
    void (*close)(pz_stream *stream);
};

/* Opens a file, or stdin for "-". Gzip is unpacked on the way. */
pz_status pz_stream_open(const char *path, pz_stream **stream, pz_error *error);

/* Borrows `name` and `bytes` until it is closed. */
pz_stream *pz_stream_of_bytes(const char *name, pz_bytes bytes);

/* Takes NULL too. */
void pz_stream_close(pz_stream *stream);

#endif
