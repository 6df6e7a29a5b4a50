/* Lists of placements, each a word with one bit for every diagonal that its queens stand on. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

/* Kernels move whole vectors, so this many words past the end of a list may be read or spoilt. */
enum { PZ_WORDS_SLACK = 8 };

/* Borrowed. */
typedef struct {
    const uint64_t *at;
    size_t count;
} pz_word_span;

/* Starts as {0}; released with free(at). */
typedef struct {
    uint64_t *at;
    size_t count, capacity;
} pz_words;

pz_status pz_words_grow(pz_words *words, size_t capacity, pz_error *error);

/* Makes room for `extra` more words and the slack. */
static inline pz_status pz_words_reserve(pz_words *words, size_t extra, pz_error *error) {
    const size_t needed = words->count + extra + PZ_WORDS_SLACK;
    return needed <= words->capacity ? PZ_OK : pz_words_grow(words, needed + needed / 2, error);
}
