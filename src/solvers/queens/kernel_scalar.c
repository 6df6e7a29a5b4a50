/* The kernel for any processor, on the compiler's generic vectors. */
#include "solvers/queens/kernel_pairs.h"

#define KERNEL pz_queens_scalar

static inline uint32_t disjoint(vector a, vector b) {
    return (uint32_t)((a[0] & b[0]) == 0) | (uint32_t)((a[1] & b[1]) == 0) << 1;
}

static inline vector count_bits(vector bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    bits = (bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f;
    bits += bits >> 8;
    bits += bits >> 16;
    return (bits + (bits >> 32)) & 0xff;
}

#include "solvers/queens/kernel_loops.h"
