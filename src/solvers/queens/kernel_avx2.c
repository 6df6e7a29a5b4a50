/* The kernel for AVX2. */
#include <immintrin.h>
#include <stdint.h>

#define KERNEL pz_queens_avx2
enum { LANES = 4 };
typedef uint64_t vector __attribute__((vector_size(8 * LANES)));

static inline uint32_t disjoint(vector a, vector b) {
    return (uint32_t)_mm256_movemask_pd((__m256d)((a & b) == 0));
}

/* The chosen lanes, then the others. The permutation moves 32-bit halves. */
static inline __m256i chosen_first(vector words, uint32_t chosen) {
    enum { A = 0, B = 2, C = 4, D = 6 };
#define ORDER(a, b, c, d)                                                                          \
    { a, (a) + 1, b, (b) + 1, c, (c) + 1, d, (d) + 1 }
    static const _Alignas(32) int32_t orders[16][8] = {
        ORDER(A, B, C, D), ORDER(A, B, C, D), ORDER(B, A, C, D), ORDER(A, B, C, D),
        ORDER(C, A, B, D), ORDER(A, C, B, D), ORDER(B, C, A, D), ORDER(A, B, C, D),
        ORDER(D, A, B, C), ORDER(A, D, B, C), ORDER(B, D, A, C), ORDER(A, B, D, C),
        ORDER(C, D, A, B), ORDER(A, C, D, B), ORDER(B, C, D, A), ORDER(A, B, C, D),
    };
    const __m256i order = _mm256_load_si256((const __m256i *)orders[chosen]);
    return _mm256_permutevar8x32_epi32((__m256i)words, order);
}

static inline uint64_t *store_lanes(uint64_t *out, vector words, uint32_t chosen) {
    _mm256_storeu_si256((__m256i *)out, chosen_first(words, chosen));
    return out + _mm_popcnt_u64(chosen);
}

static inline size_t split_lanes(uint64_t *front, uint64_t *back, vector words, uint32_t chosen) {
    const __m256i ordered = chosen_first(words, chosen);
    _mm256_storeu_si256((__m256i *)front, ordered);
    _mm256_storeu_si256((__m256i *)(back - LANES), ordered);
    return (size_t)_mm_popcnt_u64(chosen);
}

static inline vector count_bits(vector bits) {
    const __m256i in_nibble =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i low = _mm256_shuffle_epi8(in_nibble, (__m256i)(bits & 0x0f0f0f0f0f0f0f0f));
    const __m256i high = _mm256_shuffle_epi8(in_nibble, (__m256i)(bits >> 4 & 0x0f0f0f0f0f0f0f0f));
    return (vector)_mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256());
}

#include "solvers/queens/kernel_loops.h"
