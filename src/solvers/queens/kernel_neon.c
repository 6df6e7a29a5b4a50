/* The kernel for NEON. */
#include <arm_neon.h>

#include "solvers/queens/kernel_pairs.h"

#define KERNEL pz_queens_neon

static inline uint32_t disjoint(vector a, vector b) {
    const uint64x2_t lane_bits = {1, 2};
    return (uint32_t)vaddvq_u64(vbicq_u64(lane_bits, vtstq_u64((uint64x2_t)a, (uint64x2_t)b)));
}

static inline vector count_bits(vector bits) {
    return (vector)vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8((uint8x16_t)bits))));
}

#include "solvers/queens/kernel_loops.h"
