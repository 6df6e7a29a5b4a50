/* The steps kernel for AVX-512. */
#include <immintrin.h>
#include <stdint.h>

typedef __m512i lanes;
enum { LANES = 16 };

static inline lanes splat(uint32_t word) {
    return _mm512_set1_epi32((int32_t)word);
}

static inline lanes load(const uint32_t *terms) {
    return _mm512_loadu_si512(terms);
}

static inline void store(uint32_t *terms, lanes words) {
    _mm512_storeu_si512(terms, words);
}

static inline lanes load_raised(const uint32_t *terms) {
    return _mm512_maskz_expand_epi32(0xfffe, load(terms));
}

static inline lanes add_modulo(lanes a, lanes b, lanes prime) {
    const lanes sum = _mm512_add_epi32(a, b);
    return _mm512_min_epu32(sum, _mm512_sub_epi32(sum, prime));
}

#include "solvers/knights/count/kernel_template.h"

void pz_run_steps_avx512(const pz_polynomials *slots, const pz_step *steps, size_t count) {
    run_steps(slots, steps, count);
}
