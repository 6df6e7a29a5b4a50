/* The knights count kernel for AVX-512. */
#include <immintrin.h>
#include <stdint.h>

#include "solvers/knights/count/kernel_shorts_avx2.h"

typedef __m512i words;

static inline words splat_words(uint32_t word) {
    return _mm512_set1_epi32((int32_t)word);
}

static inline words load_words(const uint32_t *terms) {
    return _mm512_loadu_si512(terms);
}

static inline void store_words(uint32_t *terms, words lanes) {
    _mm512_storeu_si512(terms, lanes);
}

static inline words load_shifted(const uint32_t *terms) {
    return _mm512_maskz_expand_epi32(0xfffe, load_words(terms));
}

static inline words add_words(words a, words b, words prime) {
    const words sum = _mm512_add_epi32(a, b);
    return _mm512_min_epu32(sum, _mm512_sub_epi32(sum, prime));
}

#include "solvers/knights/count/kernel_template.h"

void pz_run_groups_avx512(pz_kernel_cursor *cursor, size_t groups, const pz_ring *ring) {
    run_groups(cursor, groups, ring);
}
