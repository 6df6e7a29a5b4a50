/* The 16-bit operations of the AVX2 and AVX-512 kernels. The even and odd halves of a line get
 * different arithmetic, so AVX-512 also handles them as two 256-bit vectors. */
#pragma once

#include <immintrin.h>
#include <stdint.h>

typedef __m256i shorts;

static inline shorts load_shorts(const uint16_t *from) {
    return _mm256_loadu_si256((const shorts *)from);
}

static inline void store_shorts(uint16_t *to, shorts lanes) {
    _mm256_storeu_si256((shorts *)to, lanes);
}

/* For lanes below twice their primes. */
static inline shorts reduce_shorts(shorts lanes, shorts primes) {
    return _mm256_min_epu16(lanes, _mm256_sub_epi16(lanes, primes));
}

static inline shorts add_shorts(shorts a, shorts b, shorts primes) {
    return reduce_shorts(_mm256_add_epi16(a, b), primes);
}

static inline shorts multiply_shorts(shorts a, shorts factors, shorts quotients, shorts primes) {
    const shorts excess = _mm256_mullo_epi16(_mm256_mulhi_epu16(a, quotients), primes);
    return reduce_shorts(_mm256_sub_epi16(_mm256_mullo_epi16(a, factors), excess), primes);
}
