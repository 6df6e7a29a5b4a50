/* The kernel for any processor, on the compiler's generic vectors. */
#include <stddef.h>
#include <stdint.h>

#define KERNEL pz_queens_portable
enum { LANES = 2 };
typedef uint64_t vector __attribute__((vector_size(8 * LANES)));

static inline uint32_t disjoint(vector a, vector b) {
    return (uint32_t)((a[0] & b[0]) == 0) | (uint32_t)((a[1] & b[1]) == 0) << 1;
}

static inline uint64_t *store_lanes(uint64_t *out, vector words, uint32_t chosen) {
    *out = words[0];
    out += chosen & 1;
    *out = words[1];
    return out + (chosen >> 1);
}

static inline size_t split_lanes(uint64_t *front, uint64_t *back, vector words, uint32_t chosen) {
    const size_t first = chosen & 1;
    front[0] = back[-1] = words[0];
    front[first] = *(back - 2 + first) = words[1];
    return first + (chosen >> 1);
}

static inline vector count_bits(vector bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    bits = (bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f;
    bits += bits >> 8;
    bits += bits >> 16;
    return (bits + (bits >> 32)) & 0xff;
}

#include "core/queens/kernel_loops.h"
