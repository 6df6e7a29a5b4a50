/* The kernel for AVX2. */
#include <immintrin.h>
#include <stdint.h>

#define KERNEL pz_queens_avx2
enum { LANES = 4 };
typedef uint64_t vector __attribute__((vector_size(8 * LANES)));

static inline uint32_t disjoint(vector a, vector b) {
    return (uint32_t)_mm256_movemask_pd((__m256d)((a & b) == 0));
}

static inline uint64_t *store_lanes(uint64_t *out, vector words, uint32_t chosen) {
    /* For each choice of lanes, the 32-bit halves to gather. */
#define A 0, 1
#define B 2, 3
#define C 4, 5
#define D 6, 7
    static const _Alignas(32) int32_t halves[16][8] = {
        {0}, {A},    {B},    {A, B},    {C},    {A, C},    {B, C},    {A, B, C},
        {D}, {A, D}, {B, D}, {A, B, D}, {C, D}, {A, C, D}, {B, C, D}, {A, B, C, D},
    };
    const __m256i order = _mm256_load_si256((const __m256i *)halves[chosen]);
    _mm256_storeu_si256((__m256i *)out, _mm256_permutevar8x32_epi32((__m256i)words, order));
    return out + _mm_popcnt_u64(chosen);
}

static inline vector count_bits(vector bits) {
    const __m256i in_nibble =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i low = _mm256_shuffle_epi8(in_nibble, (__m256i)(bits & 0x0f0f0f0f0f0f0f0f));
    const __m256i high = _mm256_shuffle_epi8(in_nibble, (__m256i)(bits >> 4 & 0x0f0f0f0f0f0f0f0f));
    return (vector)_mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256());
}

#include "core/queens/kernel_loops.h"
