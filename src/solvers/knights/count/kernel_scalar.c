/* The portable steps kernel, on the compiler's own vectors. */
#include <stdint.h>
#include <string.h>

typedef uint32_t lanes __attribute__((vector_size(16)));
enum { LANES = 4 };

static inline lanes splat(uint32_t word) {
    return (lanes){word, word, word, word};
}

static inline lanes load(const uint32_t *terms) {
    lanes words;
    memcpy(&words, terms, sizeof words);
    return words;
}

static inline void store(uint32_t *terms, lanes words) {
    memcpy(terms, &words, sizeof words);
}

static inline lanes load_raised(const uint32_t *terms) {
    return (lanes){0, terms[0], terms[1], terms[2]};
}

static inline lanes add_modulo(lanes a, lanes b, lanes prime) {
    const lanes excess = a + b - prime;
    return excess + (prime & -(excess >> 31));
}

#include "solvers/knights/count/kernel_template.h"

void pz_run_steps_scalar(const pz_polynomials *slots, const pz_step *steps, size_t count) {
    run_steps(slots, steps, count);
}
