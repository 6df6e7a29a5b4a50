/* The knights count kernel for NEON. */
#include <arm_neon.h>

typedef uint32x4_t words;
typedef uint16x8_t shorts;

static inline words splat_words(uint32_t word) {
    return vdupq_n_u32(word);
}

static inline words load_words(const uint32_t *terms) {
    return vld1q_u32(terms);
}

static inline void store_words(uint32_t *terms, words lanes) {
    vst1q_u32(terms, lanes);
}

static inline words load_shifted(const uint32_t *terms) {
    return vextq_u32(splat_words(0), load_words(terms), 3);
}

static inline words add_words(words a, words b, words prime) {
    const words sum = vaddq_u32(a, b);
    return vminq_u32(sum, vsubq_u32(sum, prime));
}

static inline shorts load_shorts(const uint16_t *from) {
    return vld1q_u16(from);
}

static inline void store_shorts(uint16_t *to, shorts lanes) {
    vst1q_u16(to, lanes);
}

/* For lanes below twice their primes. */
static inline shorts reduce_shorts(shorts lanes, shorts primes) {
    return vminq_u16(lanes, vsubq_u16(lanes, primes));
}

static inline shorts add_shorts(shorts a, shorts b, shorts primes) {
    return reduce_shorts(vaddq_u16(a, b), primes);
}

static inline shorts multiply_shorts(shorts a, shorts factors, shorts quotients, shorts primes) {
    const uint32x4_t low = vmull_u16(vget_low_u16(a), vget_low_u16(quotients));
    const uint32x4_t high = vmull_high_u16(a, quotients);
    const shorts multiples = vuzp2q_u16(vreinterpretq_u16_u32(low), vreinterpretq_u16_u32(high));
    return reduce_shorts(vmlsq_u16(vmulq_u16(a, factors), multiples, primes), primes);
}

#include "solvers/knights/count/kernel_template.h"

void pz_run_groups_neon(pz_kernel_cursor *cursor, size_t groups, const pz_ring *ring) {
    run_groups(cursor, groups, ring);
}
