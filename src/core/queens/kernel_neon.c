/* The kernel for NEON. */
#include <arm_neon.h>
#include <stddef.h>
#include <stdint.h>

#define KERNEL pz_queens_neon
enum { LANES = 2 };
typedef uint64_t vector __attribute__((vector_size(8 * LANES)));

static inline uint32_t disjoint(vector a, vector b) {
    const uint64x2_t lane_bits = {1, 2};
    return (uint32_t)vaddvq_u64(vbicq_u64(lane_bits, vtstq_u64((uint64x2_t)a, (uint64x2_t)b)));
}

static inline uint64_t *store_lanes(uint64_t *out, vector words, uint32_t chosen) {
    vst1q_lane_u64(out, (uint64x2_t)words, 0);
    out += chosen & 1;
    vst1q_lane_u64(out, (uint64x2_t)words, 1);
    return out + (chosen >> 1);
}

static inline size_t split_lanes(uint64_t *front, uint64_t *back, vector words, uint32_t chosen) {
    const size_t first = chosen & 1;
    front[0] = back[-1] = words[0];
    front[first] = *(back - 2 + first) = words[1];
    return first + (chosen >> 1);
}

static inline vector count_bits(vector bits) {
    return (vector)vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8((uint8x16_t)bits))));
}

#include "core/queens/kernel_loops.h"
