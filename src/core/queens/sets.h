/* Small sets as bit masks, and the sets of one size in rising order. */
#ifndef PZ_CORE_QUEENS_SETS_H
#define PZ_CORE_QUEENS_SETS_H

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

/* How many sets of `size` have all their members below `bound`. */
static inline uint64_t pz_set_count(uint32_t bound, uint32_t size) {
    uint64_t count = size <= bound;
    for (uint32_t i = 0; i < size && count; i++)
        count = count * (bound - i) / (i + 1);
    return count;
}

/* The set that is `rank` steps after the first of its size. */
static inline uint32_t pz_set_ranked(uint32_t size, uint64_t rank) {
    uint32_t set = 0;
    for (; size > 0; size--) {
        uint32_t highest = size - 1;
        while (pz_set_count(highest + 1, size) <= rank)
            highest++;
        rank -= pz_set_count(highest, size);
        set |= 1U << highest;
    }
    return set;
}

#endif
