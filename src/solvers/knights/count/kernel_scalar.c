/* The portable knights count kernel, on the compiler's own vectors. */
#include <stdint.h>
#include <string.h>

typedef uint32_t words __attribute__((vector_size(16)));
typedef uint16_t shorts __attribute__((vector_size(16)));

static inline words splat_words(uint32_t word) {
    return (words){word, word, word, word};
}

static inline words load_words(const uint32_t *terms) {
    words lanes;
    memcpy(&lanes, terms, sizeof lanes);
    return lanes;
}

static inline void store_words(uint32_t *terms, words lanes) {
    memcpy(terms, &lanes, sizeof lanes);
}

static inline words load_shifted(const uint32_t *terms) {
    return (words){0, terms[0], terms[1], terms[2]};
}

static inline words add_words(words a, words b, words prime) {
    const words excess = a + b - prime;
    return excess + (prime & -(excess >> 31));
}

static inline shorts load_shorts(const uint16_t *from) {
    shorts lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

static inline void store_shorts(uint16_t *to, shorts lanes) {
    memcpy(to, &lanes, sizeof lanes);
}

/* For lanes below twice their primes. */
static inline shorts reduce_shorts(shorts lanes, shorts primes) {
    const shorts excess = lanes - primes;
    return excess + (primes & -(excess >> 15));
}

static inline shorts add_shorts(shorts a, shorts b, shorts primes) {
    return reduce_shorts(a + b, primes);
}

static inline shorts multiply_shorts(shorts a, shorts factors, shorts quotients, shorts primes) {
    shorts multiples;
    for (size_t i = 0; i < sizeof a / sizeof a[0]; i++)
        multiples[i] = (uint16_t)((uint32_t)a[i] * quotients[i] >> 16);
    return reduce_shorts(a * factors - multiples * primes, primes);
}

#include "solvers/knights/count/kernel_template.h"

void pz_run_groups_scalar(pz_kernel_cursor *cursor, size_t groups, const pz_ring *ring) {
    run_groups(cursor, groups, ring);
}
