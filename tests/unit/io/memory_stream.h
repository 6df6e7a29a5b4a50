/* A stream over bytes in memory, for the unit tests and the fuzz targets. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "io/stream.h"

typedef struct {
    pz_stream stream;
    pz_bytes rest;
    size_t step;
} memory_stream;

static inline pz_status read_memory(pz_stream *stream, uint8_t *into, size_t size, size_t *got,
                                    pz_error *error) {
    (void)error;
    memory_stream *memory = (memory_stream *)stream;
    pz_bytes taken;
    *got = size < memory->step ? size : memory->step;
    *got = *got < memory->rest.size ? *got : memory->rest.size;
    if (*got > 0 && pz_bytes_take(&memory->rest, *got, &taken))
        memcpy(into, taken.data, taken.size);
    return PZ_OK;
}

static inline void close_memory(pz_stream *stream) {
    free(stream);
}

/* Gives at most `step` bytes a read. Borrows `name` and `bytes` until it is closed. */
static inline pz_stream *open_memory(const char *name, pz_bytes bytes, size_t step) {
    memory_stream *memory = pz_xcalloc(1, sizeof *memory);
    *memory = (memory_stream){
        {.name = name, .read = read_memory, .close = close_memory, .length = bytes.size},
        bytes,
        step};
    return &memory->stream;
}
