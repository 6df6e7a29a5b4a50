/* What the NEON and portable kernels share, on the compiler's generic 128-bit vectors. */
#pragma once

#include <stdint.h>
#include <string.h>

enum { VECTOR_BYTES = 16 };
typedef uint64_t vector __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t match_word;

static inline uint32_t disjoint_lanes(vector a, vector b) {
    return (uint32_t)((a[0] & b[0]) == 0) | (uint32_t)((a[1] & b[1]) == 0) << 1;
}

static inline uint64_t *compress_store(uint64_t *out, vector words, uint32_t chosen) {
    *out = words[0];
    out += chosen & 1;
    *out = words[1];
    return out + (chosen >> 1);
}

static inline vector load_blocks(const void *const *blocks) {
    vector value;
    memcpy(&value, blocks[0], sizeof value);
    return value;
}
