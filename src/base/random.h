/* Seeded random numbers that are the same on every machine (the SplitMix64 generator). */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state; /* starts as the seed */
} pz_random;

/* Mixes the bits of a word; also serves as a hash. */
static inline uint64_t pz_mix(uint64_t word) {
    word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
    word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
    return word ^ (word >> 31);
}

static inline uint64_t pz_random_next(pz_random *random) {
    return pz_mix(random->state += 0x9e3779b97f4a7c15);
}

/* From 0 to bound - 1. */
static inline uint32_t pz_random_below(pz_random *random, uint32_t bound) {
    return (uint32_t)(((unsigned __int128)pz_random_next(random) * bound) >> 64);
}
