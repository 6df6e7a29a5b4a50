/* Small sets as bit masks, and the sets of one size in rising order. */
#pragma once

#include <stdint.h>

static inline uint32_t pz_set_size(uint32_t set) {
    return (uint32_t)__builtin_popcount(set);
}

static inline uint32_t pz_set_lowest(uint32_t set) {
    return (uint32_t)__builtin_ctz(set);
}

static inline uint32_t pz_set_first(uint32_t size) {
    return (1U << size) - 1;
}

/* The next of the same size (Gosper's method); after the empty set, UINT32_MAX. */
static inline uint32_t pz_set_next(uint32_t set) {
    if (!set)
        return UINT32_MAX;
    const uint32_t carried = set + (set & -set);
    return carried | (set ^ carried) >> 2 >> pz_set_lowest(set);
}
