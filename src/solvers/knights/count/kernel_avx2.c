/* The steps kernel for AVX2. */
#include <immintrin.h>
#include <stdint.h>

typedef __m256i lanes;
enum { LANES = 8 };

static inline lanes splat(uint32_t word) {
    return _mm256_set1_epi32((int32_t)word);
}

static inline lanes load(const uint32_t *terms) {
    return _mm256_loadu_si256((const lanes *)terms);
}

static inline void store(uint32_t *terms, lanes words) {
    _mm256_storeu_si256((lanes *)terms, words);
}

static inline lanes load_raised(const uint32_t *terms) {
    const lanes up = _mm256_setr_epi32(0, 0, 1, 2, 3, 4, 5, 6);
    return _mm256_blend_epi32(_mm256_permutevar8x32_epi32(load(terms), up), splat(0), 1);
}

/* Taking the prime from a sum that is below it wraps around, and loses the comparison. */
static inline lanes add_modulo(lanes a, lanes b, lanes prime) {
    const lanes sum = _mm256_add_epi32(a, b);
    return _mm256_min_epu32(sum, _mm256_sub_epi32(sum, prime));
}

#include "solvers/knights/count/kernel_template.h"

void pz_run_steps_avx2(const pz_polynomials *slots, const pz_step *steps, size_t count) {
    run_steps(slots, steps, count);
}
