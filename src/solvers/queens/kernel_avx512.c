/* The primitives for AVX-512. kernel_template.h describes them. */
#include <immintrin.h>
#include <stdint.h>

#define KERNEL pz_queens_avx512
enum { VECTOR_BYTES = 64 };
typedef uint64_t vector __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t match_word;

static inline uint32_t disjoint_lanes(vector a, vector b) {
    return _mm512_testn_epi64_mask((__m512i)a, (__m512i)b);
}

/* Compresses in a register: doing so straight to memory is very slow on some processors. */
static inline uint64_t *compress_store(uint64_t *out, vector words, uint32_t chosen) {
    _mm512_storeu_si512(out, _mm512_maskz_compress_epi64((__mmask8)chosen, (__m512i)words));
    return out + _mm_popcnt_u64(chosen);
}

static inline vector load_blocks(const void *const *blocks) {
    __m512i all = _mm512_castsi128_si512(_mm_loadu_si128(blocks[0]));
    all = _mm512_inserti32x4(all, _mm_loadu_si128(blocks[1]), 1);
    all = _mm512_inserti32x4(all, _mm_loadu_si128(blocks[2]), 2);
    return (vector)_mm512_inserti32x4(all, _mm_loadu_si128(blocks[3]), 3);
}

static inline void interleave_8(vector a, vector b, vector *out) {
    out[0] = (vector)_mm512_unpacklo_epi8((__m512i)a, (__m512i)b);
    out[1] = (vector)_mm512_unpackhi_epi8((__m512i)a, (__m512i)b);
}

static inline void interleave_16(vector a, vector b, vector *out) {
    out[0] = (vector)_mm512_unpacklo_epi16((__m512i)a, (__m512i)b);
    out[1] = (vector)_mm512_unpackhi_epi16((__m512i)a, (__m512i)b);
}

static inline vector add_saturated_16(vector a, vector b) {
    return (vector)_mm512_adds_epu16((__m512i)a, (__m512i)b);
}

static inline vector popcount_8(vector bits) {
    const __m512i in_nibble =
        _mm512_broadcast_i32x4(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m512i low = _mm512_shuffle_epi8(in_nibble, (__m512i)(bits & 0x0f0f0f0f0f0f0f0f));
    const __m512i high = _mm512_shuffle_epi8(in_nibble, (__m512i)(bits >> 4 & 0x0f0f0f0f0f0f0f0f));
    return (vector)_mm512_add_epi8(low, high);
}

static inline uint32_t nonzero_lanes(vector words) {
    return _mm512_test_epi64_mask((__m512i)words, (__m512i)words);
}

static inline uint32_t nonzero_words(const vector *four) {
    return nonzero_lanes(four[0]) | nonzero_lanes(four[1]) << 8 | nonzero_lanes(four[2]) << 16 |
           nonzero_lanes(four[3]) << 24;
}

#include "solvers/queens/kernel_template.h"
