/* The kernel for AVX-512. */
#include <immintrin.h>
#include <stdint.h>

#define KERNEL pz_queens_avx512
enum { LANES = 8 };
typedef uint64_t vector __attribute__((vector_size(8 * LANES)));

static inline uint32_t disjoint(vector a, vector b) {
    return _mm512_testn_epi64_mask((__m512i)a, (__m512i)b);
}

/* Compresses in a register: doing so straight to memory is very slow on some processors. */
static inline uint64_t *store_lanes(uint64_t *out, vector words, uint32_t chosen) {
    _mm512_storeu_si512(out, _mm512_maskz_compress_epi64((__mmask8)chosen, (__m512i)words));
    return out + _mm_popcnt_u64(chosen);
}

static inline size_t split_lanes(uint64_t *front, uint64_t *back, vector words, uint32_t chosen) {
    const size_t count = (size_t)(store_lanes(front, words, chosen) - front);
    _mm512_mask_storeu_epi64(back - (LANES - count), (__mmask8)(0xff >> count),
                             _mm512_maskz_compress_epi64((__mmask8)~chosen, (__m512i)words));
    return count;
}

static inline vector count_bits(vector bits) {
    const __m512i in_nibble =
        _mm512_broadcast_i32x4(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m512i low = _mm512_shuffle_epi8(in_nibble, (__m512i)(bits & 0x0f0f0f0f0f0f0f0f));
    const __m512i high = _mm512_shuffle_epi8(in_nibble, (__m512i)(bits >> 4 & 0x0f0f0f0f0f0f0f0f));
    return (vector)_mm512_sad_epu8(_mm512_add_epi8(low, high), _mm512_setzero_si512());
}

#include "solvers/queens/kernel_loops.h"
