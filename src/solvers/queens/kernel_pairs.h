/* What the kernels with two lanes share. With so few, it is quickest to store each lane whether it
 * is wanted or not, and to step past it only if it is. */
#include <stddef.h>
#include <stdint.h>

enum { LANES = 2 };
typedef uint64_t vector __attribute__((vector_size(8 * LANES)));

static inline uint64_t *store_lanes(uint64_t *out, vector words, uint32_t chosen) {
    *out = words[0];
    out += chosen & 1;
    *out = words[1];
    return out + (chosen >> 1);
}

static inline size_t split_lanes(uint64_t *front, uint64_t *back, vector words, uint32_t chosen) {
    const size_t first = chosen & 1;
    front[0] = back[-1] = words[0];
    front[first] = *(back - 2 + first) = words[1];
    return first + (chosen >> 1);
}
