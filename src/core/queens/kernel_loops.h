/* The loops of kernel.h, for any width of vector. The file that includes this one defines:
 *
 *   KERNEL, LANES  the kernel's name, and the 64-bit lanes of its type `vector`
 *   disjoint       a bit for each lane in which two vectors share no bit
 *   store_lanes    stores the chosen lanes side by side, and returns where they end
 *   split_lanes    stores the chosen lanes from `front` on and the others up to `back`; it may
 *                  spoil the rest of a vector's length at each
 *   count_bits     the number of bits set in each lane
 *
 * `match` is where the time goes. It turns a block of words on its side, so that one vector, a
 * plane, says which of them use one diagonal. The words that a probe clashes with are then the OR
 * of the planes of its own diagonals; and with that OR tabulated for every value of each 7-bit
 * digit (the method of the Four Russians), a handful of loads hold a probe against the block. */
#include <string.h>

#include "core/queens/kernel.h"

#define INLINE static inline __attribute__((always_inline))

enum {
    BLOCK_SIZE = 64 * LANES,
    DIGIT_BITS = 7,
    DIGIT_VALUES = 1 << DIGIT_BITS,
    MOST_DIGITS = 8,
};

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
#pragma GCC unroll 8
        for (size_t shift = 0; shift < 8; shift++)
            counters[shift] += some >> shift & 0x0101010101010101;
    }
    for (size_t shift = 0; shift < 8; shift++) {
        const uint64_t bytes = sum_lanes(counters[shift]);
#pragma GCC unroll 8
        for (size_t byte = 0; byte < 8; byte++)
            frequency[8 * byte + shift] = (uint8_t)(bytes >> 8 * byte);
    }
}

/* Three steps of a transposition, on eight rows that are `gap` apart. `low` has the lower half of
 * every 8 * gap bits. */
INLINE void swap_corners(vector *rows, size_t gap, uint64_t low) {
    vector held[8];
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++)
        held[i] = rows[i * gap];
#pragma GCC unroll 3
    for (size_t apart = 4; apart > 0; apart /= 2, low ^= low << apart * gap) {
#pragma GCC unroll 4
        for (size_t pair = 0; pair < 4; pair++) {
            const size_t i = pair / apart * 2 * apart + pair % apart;
            const vector change = (held[i] >> apart * gap ^ held[i + apart]) & low;
            held[i] ^= change << apart * gap;
            held[i + apart] ^= change;
        }
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++)
        rows[i * gap] = held[i];
}

/* Transposes the 64 by 64 bits of each lane, as far as its first `wanted` rows. */
INLINE void transpose(vector rows[64], size_t wanted) {
    for (size_t first = 0; first < 8; first++)
        swap_corners(rows + first, 8, 0x00000000ffffffff);
    for (size_t first = 0; first < wanted; first += 8)
        swap_corners(rows + first, 1, 0x0f0f0f0f0f0f0f0f);
}

/* For each value of each digit, the words of the block that have none of those bits. */
typedef struct {
    vector clear_of[MOST_DIGITS][DIGIT_VALUES];
} tables;

/* Fills a table from its first entry and a plane for each bit. */
INLINE void spread(vector *table, const vector *planes, size_t bits) {
#pragma GCC unroll 4
    for (size_t bit = 0; bit < bits; bit++)
#pragma GCC unroll 8
        for (size_t lower = 0; lower < 1U << bit; lower++)
            table[(1U << bit) + lower] = table[lower] & ~planes[bit];
}

static void tabulate(tables *t, pz_word_span block, uint32_t digits) {
    vector planes[64], present = {0};
    memcpy(planes, block.at, block.count * sizeof *block.at);
    memset((uint64_t *)planes + block.count, 0, (BLOCK_SIZE - block.count) * sizeof *block.at);
    transpose(planes, digits * DIGIT_BITS);
    for (size_t lane = 0; lane < LANES; lane++) {
        const size_t words = (block.count + LANES - 1 - lane) / LANES;
        present[lane] = words ? UINT64_MAX >> (64 - words) : 0;
    }
    for (size_t digit = 0; digit < digits; digit++) {
        vector low[8], high[DIGIT_VALUES / 8];
        low[0] = high[0] = present;
        spread(low, planes + digit * DIGIT_BITS, 3);
        spread(high, planes + digit * DIGIT_BITS + 3, DIGIT_BITS - 3);
        for (size_t i = 0; i < DIGIT_VALUES / 8; i++)
#pragma GCC unroll 8
            for (size_t j = 0; j < 8; j++)
                t->clear_of[digit][8 * i + j] = high[i] & low[j];
    }
}

/* One rotation and one mask make the digit into a byte offset. */
INLINE vector look_up(const tables *t, uint64_t probe, uint32_t digit) {
    const uint32_t turn = (digit * DIGIT_BITS - (uint32_t)__builtin_ctz(sizeof(vector))) % 64;
    const uint64_t turned = probe >> turn | probe << -turn % 64;
    return *(const vector *)((const char *)t->clear_of[digit] +
                             (turned & (DIGIT_VALUES - 1) * sizeof(vector)));
}

INLINE vector matches_of(const tables *t, uint64_t probe, uint32_t digits) {
    vector matches = look_up(t, probe, 0);
#pragma GCC unroll 8
    for (uint32_t digit = 1; digit < digits; digit++)
        matches &= look_up(t, probe, digit);
    return matches;
}

/* A full adder in every bit: adds a and b to `sum`, and returns the carry. */
INLINE vector add_bits(vector *sum, vector a, vector b) {
    const vector odd = a ^ b, carry = (a & b) | (*sum & odd);
    *sum ^= odd;
    return carry;
}

INLINE vector add_two(const tables *t, const uint64_t *probes, uint32_t digits, vector *ones) {
    return add_bits(ones, matches_of(t, probes[0], digits), matches_of(t, probes[1], digits));
}

/* Adders reduce the matches of four probes to one vector, so bits are counted a quarter as often.
 */
INLINE uint64_t count_with(const tables *t, pz_word_span probes, uint32_t digits) {
    vector ones = {0}, twos = {0}, fours = {0}, rest = {0};
    size_t i = 0;
    for (; i + 4 <= probes.count; i += 4) {
        const vector first = add_two(t, probes.at + i, digits, &ones);
        const vector second = add_two(t, probes.at + i + 2, digits, &ones);
        fours += count_bits(add_bits(&twos, first, second));
    }
    for (; i < probes.count; i++)
        rest += count_bits(matches_of(t, probes.at[i], digits));
    return sum_lanes(4 * fours + 2 * count_bits(twos) + count_bits(ones) + rest);
}

/* One loop for each number of digits, so that it is unrolled. */
static uint64_t count_matches(const tables *t, pz_word_span probes, uint32_t digits) {
    switch (digits) {
    case 5:
        return count_with(t, probes, 5);
    case 6:
        return count_with(t, probes, 6);
    case 7:
        return count_with(t, probes, 7);
    default:
        return count_with(t, probes, MOST_DIGITS);
    }
}

static uint64_t match(pz_word_span block, pz_queens_probes probes, uint32_t bits) {
    const uint32_t needed = (bits + DIGIT_BITS - 1) / DIGIT_BITS, digits = needed < 5 ? 5 : needed;
    tables t;
    tabulate(&t, block, digits);
    return 2 * count_matches(&t, (pz_word_span){probes.at, probes.twice}, digits) +
           count_matches(&t, (pz_word_span){probes.at + probes.twice, probes.once}, digits);
}

const pz_queens_kernel KERNEL = {BLOCK_SIZE, extend, combine, sift, partition, sample, match};
