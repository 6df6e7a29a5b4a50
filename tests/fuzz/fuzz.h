/* What the fuzz targets share. Each states, besides "no crash", what must hold for any bytes. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "puzzles/puzzle.h"
#include "unit/io/memory_stream.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: does not hold: %s\n", __FILE__, __LINE__, #condition);         \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

/* Bytes are read, or refused as bad input by a message that starts with the file's name. */
#define REQUIRE_READ_OR_REFUSED(status, error)                                                     \
    REQUIRE((status) == PZ_OK ||                                                                   \
            ((status) == PZ_BAD_INPUT && strncmp((error).message, "fuzz:", 5) == 0))

typedef struct {
    pz_stream *stream;
    pz_lines *lines;
} fuzz_text;

static inline pz_status fuzz_open(fuzz_text *text, const void *data, size_t size, pz_error *error) {
    text->stream = open_memory("fuzz", (pz_bytes){data, size}, SIZE_MAX);
    return pz_lines_open(text->stream, &text->lines, error);
}

static inline void fuzz_close(fuzz_text *text) {
    pz_lines_close(text->lines);
    pz_stream_close(text->stream);
}

/* Keeps the first cases, which must be within the limits, and then ends the reading. */
typedef struct {
    pz_case_sink sink;
    pz_case cases[64];
    size_t count;
} fuzz_cases;

static inline pz_status fuzz_take(pz_case_sink *sink, const pz_case *key, uint32_t wants,
                                  pz_error *error) {
    fuzz_cases *taken = (fuzz_cases *)sink;
    REQUIRE(wants != 0 && key->puzzle->validate(key, wants, error) == PZ_OK);
    if (taken->count == PZ_COUNT_OF(taken->cases))
        return PZ_FAIL(error, PZ_STOPPED, "enough");
    taken->cases[taken->count++] = *key;
    return PZ_OK;
}
