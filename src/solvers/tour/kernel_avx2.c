/* The table's kernel for AVX2. A block fills its registers, so AVX-512 machines run it too. */
#include <immintrin.h>

#include "solvers/tour/table.h"

static inline void mask_lanes(pz_block *block, uint32_t mask) {
    const pz_block sources = (pz_block){0, 1, 2, 3, 4, 5, 6, 7} & mask;
    *block = (pz_block)_mm256_permutevar8x32_epi32((__m256i)*block, (__m256i)sources);
}

#define FILL_LAYER pz_tour_fill_avx2
#include "solvers/tour/kernel_template.h"
