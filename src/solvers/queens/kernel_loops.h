/* The loops of kernel.h, for any width of vector. The file that includes this one defines:
 *
 *   KERNEL, LANES  the kernel's name, and the 64-bit lanes of its type `vector`
 *   disjoint       a bit for each lane in which two vectors share no bit
 *   store_lanes    stores the chosen lanes side by side, and returns where they end
 *   split_lanes    stores the chosen lanes from `front` on and the others up to `back`; it may
 *                  spoil the rest of a vector's length at each
 *   count_bits     the number of bits set in each lane */
#include <string.h>

#include "solvers/queens/kernel.h"

#define INLINE static inline __attribute__((always_inline))

/* For a loop of at most eight steps, whose number is known once its function is inlined. */
#ifdef __clang__
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 8")
#endif

INLINE vector load(const uint64_t *words) {
    vector loaded;
    memcpy(&loaded, words, sizeof loaded);
    return loaded;
}

INLINE vector broadcast(uint64_t word) {
    return (vector){0} + word;
}

INLINE uint32_t first_lanes(size_t count) {
    return (1U << count) - 1;
}

INLINE uint64_t sum_lanes(vector lanes) {
    uint64_t sum = 0;
    for (size_t lane = 0; lane < LANES; lane++)
        sum += lanes[lane];
    return sum;
}

/* Writes word | added for each word that has no bit of `shunned`. */
INLINE uint64_t *keep_disjoint(pz_word_span words, uint64_t shunned, uint64_t added,
                               uint64_t *out) {
    const vector shun = broadcast(shunned), add = broadcast(added);
    size_t i = 0;
#pragma GCC unroll 2
    for (; i + LANES < words.count; i += LANES) {
        const vector some = load(words.at + i);
        out = store_lanes(out, some | add, disjoint(some, shun));
    }
    const vector last = load(words.at + i);
    return store_lanes(out, last | add, disjoint(last, shun) & first_lanes(words.count - i));
}

static size_t extend(pz_word_span words, uint64_t added, uint64_t *out) {
    return (size_t)(keep_disjoint(words, added, added, out) - out);
}

static size_t combine(pz_word_span a, pz_word_span b, uint64_t *out) {
    const pz_word_span few = a.count < b.count ? a : b, many = a.count < b.count ? b : a;
    uint64_t *end = out;
    for (size_t i = 0; i < few.count; i++)
        end = keep_disjoint(many, few.at[i], few.at[i], end);
    return (size_t)(end - out);
}

static size_t sift(pz_word_span words, uint64_t bit, uint64_t *out) {
    return (size_t)(keep_disjoint(words, bit, 0, out) - out);
}

/* The odd words go first. The gap is then whole vectors, and what a step spoils lies inside it. */
static size_t partition(pz_word_span words, uint64_t bit, uint64_t *out) {
    const vector wanted = broadcast(bit);
    uint64_t *front = out, *back = out + words.count;
    size_t i = 0;
    for (; i < words.count % LANES; i++)
        *(words.at[i] & bit ? front++ : --back) = words.at[i];
#pragma GCC unroll 2
    for (; i < words.count; i += LANES) {
        const vector some = load(words.at + i);
        const size_t with = split_lanes(front, back, some, disjoint(~some, wanted));
        front += with;
        back -= LANES - with;
    }
    return (size_t)(front - out);
}

static void sample(pz_word_span words, uint8_t frequency[64]) {
    const size_t last = words.count > LANES ? words.count - LANES : 0;
    vector counters[8] = {0}; /* a byte for each bit */
    for (size_t i = 0; i < PZ_QUEENS_SAMPLE / LANES; i++) {
        const vector some = load(words.at + last * i / (PZ_QUEENS_SAMPLE / LANES));
        UNROLLED
        for (size_t shift = 0; shift < 8; shift++)
            counters[shift] += some >> shift & 0x0101010101010101;
    }
    for (size_t shift = 0; shift < 8; shift++) {
        const uint64_t bytes = sum_lanes(counters[shift]);
        UNROLLED
        for (size_t byte = 0; byte < 8; byte++)
            frequency[8 * byte + shift] = (uint8_t)(bytes >> 8 * byte);
    }
}

#include "solvers/queens/kernel_match.h"

const pz_queens_kernel KERNEL = {BLOCK_SIZE, extend, combine, sift, partition, sample, match};
