/* The knights count kernel for AVX2. */
#include <immintrin.h>
#include <stdint.h>

#include "solvers/knights/count/kernel_shorts_avx2.h"

typedef __m256i words;

static inline words splat_words(uint32_t word) {
    return _mm256_set1_epi32((int32_t)word);
}

static inline words load_words(const uint32_t *terms) {
    return _mm256_loadu_si256((const words *)terms);
}

static inline void store_words(uint32_t *terms, words lanes) {
    _mm256_storeu_si256((words *)terms, lanes);
}

static inline words load_shifted(const uint32_t *terms) {
    const words up = _mm256_setr_epi32(0, 0, 1, 2, 3, 4, 5, 6);
    return _mm256_blend_epi32(_mm256_permutevar8x32_epi32(load_words(terms), up), splat_words(0),
                              1);
}

/* Subtracting the prime from a smaller sum wraps around, so the minimum is the residue. */
static inline words add_words(words a, words b, words prime) {
    const words sum = _mm256_add_epi32(a, b);
    return _mm256_min_epu32(sum, _mm256_sub_epi32(sum, prime));
}

#include "solvers/knights/count/kernel_template.h"

void pz_run_groups_avx2(pz_kernel_cursor *cursor, size_t groups, const pz_ring *ring) {
    run_groups(cursor, groups, ring);
}
