/* The steps kernel for NEON. */
#include <arm_neon.h>

typedef uint32x4_t lanes;
enum { LANES = 4 };

static inline lanes splat(uint32_t word) {
    return vdupq_n_u32(word);
}

static inline lanes load(const uint32_t *terms) {
    return vld1q_u32(terms);
}

static inline void store(uint32_t *terms, lanes words) {
    vst1q_u32(terms, words);
}

static inline lanes load_raised(const uint32_t *terms) {
    return vextq_u32(splat(0), load(terms), 3);
}

static inline lanes add_modulo(lanes a, lanes b, lanes prime) {
    const lanes sum = vaddq_u32(a, b);
    return vminq_u32(sum, vsubq_u32(sum, prime));
}

#include "solvers/knights/count/kernel_template.h"

void pz_run_steps_neon(const pz_polynomials *slots, const pz_step *steps, size_t count) {
    run_steps(slots, steps, count);
}
