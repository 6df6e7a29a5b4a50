/* Bit slicing, which both matching methods use. Part of kernel_template.h.
 *
 * A chunk of placements is transposed, so that one vector, a slice, says which of them use one
 * diagonal. From the slices comes a lookup table: for each pair of queens of the other grid, the
 * placements that fit both. The AND of a probe's lookups is the set of placements that fit it. */
#pragma once

#include <assert.h>
#include <string.h>

#include "solvers/queens/kernel.h"

#ifdef PZ_SANITIZED /* With a sanitizer's checks, the unrolled code takes minutes to compile. */
#define INLINE static inline
#define UNROLL
#else
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 16")
#endif

enum {
    LANES = VECTOR_BYTES / 8,
    BLOCKS = VECTOR_BYTES / 16,
    MAX_DEPTH = 4, /* vectors in a chunk, so that its lookup table stays in the L1 cache */
};

typedef uint8_t vector_8 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t vector_16 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t vector_32 __attribute__((vector_size(VECTOR_BYTES)));

typedef struct {
    vector slices[PZ_QUEENS_NO_DIAGONAL + 1][MAX_DEPTH];
    vector present[MAX_DEPTH]; /* the bits that stand for a placement, and not for padding */
    vector fitting[PZ_QUEENS_MAX_PAIRS][MAX_DEPTH];
} chunk;

/* Calls function(..., lookups, depth) with both as constants, so that its loops unroll. */
#define SPECIALIZE_DEPTH(function, lookups, depth, ...)                                            \
    ((depth) == 4   ? function(__VA_ARGS__, lookups, 4)                                            \
     : (depth) == 3 ? function(__VA_ARGS__, lookups, 3)                                            \
     : (depth) == 2 ? function(__VA_ARGS__, lookups, 2)                                            \
                    : function(__VA_ARGS__, lookups, 1))
#define SPECIALIZE(function, lookups, depth, ...)                                                  \
    ((lookups) == 3   ? SPECIALIZE_DEPTH(function, 3, depth, __VA_ARGS__)                          \
     : (lookups) == 2 ? SPECIALIZE_DEPTH(function, 2, depth, __VA_ARGS__)                          \
                      : SPECIALIZE_DEPTH(function, 1, depth, __VA_ARGS__))

INLINE size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

INLINE vector load(const void *address) {
    vector value;
    memcpy(&value, address, sizeof value);
    return value;
}

INLINE void *align_scratch(void *scratch) {
    return (char *)scratch + -(uintptr_t)scratch % sizeof(vector);
}

/* Three perfect shuffles of eight vectors exchange the index of the vector with the top three bits
 * of the index of an element in its block. */
INLINE void shuffle_thrice(vector *eight, void interleave(vector, vector, vector *)) {
    UNROLL for (size_t round = 0; round < 3; round++) {
        vector next[8];
        UNROLL for (size_t i = 0; i < 4; i++) {
            interleave(eight[i], eight[i + 4], &next[2 * i]);
        }
        UNROLL for (size_t i = 0; i < 8; i++) {
            eight[i] = next[i];
        }
    }
}

/* Transposes the 8 by 8 matrix of 16-bit elements in each block. */
INLINE void transpose_16(vector *eight) {
    shuffle_thrice(eight, interleave_16);
}

/* Transposes the 8 by 8 matrix of bits in each byte. */
INLINE void transpose_bits(vector *eight) {
    const uint64_t masks[] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f};
    UNROLL for (size_t round = 0; round < 3; round++) {
        const size_t step = (size_t)1 << round;
        UNROLL for (size_t i = 0; i < 8; i++) {
            if (i & step)
                continue;
            const vector swapped = (eight[i] >> step ^ eight[i + step]) & masks[round];
            eight[i + step] ^= swapped;
            eight[i] ^= swapped << step;
        }
    }
}

/* Fills one vector of each slice: bit j of byte i comes from the word sources[i][j]. */
static void slice(chunk *c, size_t level, const uint64_t *const *sources, uint32_t diagonals) {
    vector planes[8][8]; /* [byte of the word][j] */
    for (size_t j = 0; j < 8; j += 2) {
        vector words[2][8];
        UNROLL for (size_t i = 0; i < 8; i++) {
            const void *low[BLOCKS], *high[BLOCKS];
            UNROLL for (size_t b = 0; b < BLOCKS; b++) {
                low[b] = sources[16 * b + i] + j;
                high[b] = sources[16 * b + 8 + i] + j;
            }
            vector both[2];
            interleave_8(load_blocks(low), load_blocks(high), both);
            words[0][i] = both[0];
            words[1][i] = both[1];
        }
        UNROLL for (size_t w = 0; w < 2; w++) {
            shuffle_thrice(words[w], interleave_8);
            UNROLL for (size_t byte = 0; byte < 8; byte++) {
                planes[byte][j + w] = words[w][byte];
            }
        }
    }
    for (size_t byte = 0; 8 * byte < diagonals; byte++) {
        vector bits[8];
        UNROLL for (size_t j = 0; j < 8; j++) {
            bits[j] = planes[byte][j];
        }
        transpose_bits(bits);
        UNROLL for (size_t bit = 0; bit < 8; bit++) {
            c->slices[8 * byte + bit][level] = bits[bit];
        }
    }
    c->slices[PZ_QUEENS_NO_DIAGONAL][level] = (vector){0};
}

INLINE void fill_lookups(chunk *c, const pz_queens_batch *batch, size_t depth) {
    vector present[MAX_DEPTH];
    UNROLL for (size_t v = 0; v < depth; v++) {
        present[v] = c->present[v];
    }
    const pz_queens_pair *const pairs = batch->pairs;
    for (size_t i = 0, count = batch->pair_count; i < count; i++) {
        const uint8_t *d = pairs[i].diagonals;
        const vector *s0 = c->slices[d[0]], *s1 = c->slices[d[1]];
        const vector *s2 = c->slices[d[2]], *s3 = c->slices[d[3]];
        UNROLL for (size_t v = 0; v < depth; v++) {
            c->fitting[i][v] = present[v] & ~(s0[v] | s1[v] | s2[v] | s3[v]);
        }
    }
}

/* Sets four vectors to the placements that fit a probe. Those past `depth` are zero. */
INLINE void look_up(const chunk *c, const pz_queens_probe *probe, vector *fit, size_t lookups,
                    size_t depth) {
    UNROLL for (size_t v = 0; v < MAX_DEPTH; v++) {
        fit[v] = v < depth ? ~(vector){0} : (vector){0};
    }
    UNROLL for (size_t i = 0; i < lookups; i++) {
        const size_t offset = probe->pairs[i] * (sizeof c->fitting[0] / PZ_QUEENS_PAIR_SCALE);
        const vector *fitting = (const vector *)((const char *)c->fitting + offset);
        UNROLL for (size_t v = 0; v < depth; v++) {
            fit[v] &= fitting[v];
        }
    }
}
