/* The part of kernel_loops.h where the time goes: holding probes against a block.
 *
 * The block is turned on its side, so that one vector, a plane, says which of its words use one
 * diagonal. The words that fit a probe are those in none of the planes of its own diagonals. With
 * that set tabulated for every value of each 7-bit digit (the method of the Four Russians), a
 * handful of loads hold a probe against the whole block. Wider digits would overflow the L1 cache.
 */

enum {
    BLOCK_SIZE = 64 * LANES,
    DIGIT_BITS = 7,
    DIGIT_VALUES = 1 << DIGIT_BITS,
    MIN_DIGITS = 5, /* boards that need fewer take no time anyway */
    MAX_DIGITS = 8,
};

/* Three steps of a transposition, on eight rows that are `gap` apart. `low` has the lower half of
 * every 8 * gap bits. */
INLINE void swap_corners(vector *rows, size_t gap, uint64_t low) {
    vector held[8];
    UNROLLED
    for (size_t i = 0; i < 8; i++)
        held[i] = rows[i * gap];
    UNROLLED
    for (size_t apart = 4; apart > 0; apart /= 2, low ^= low << apart * gap) {
        UNROLLED
        for (size_t pair = 0; pair < 4; pair++) {
            const size_t i = pair / apart * 2 * apart + pair % apart;
            const vector change = (held[i] >> apart * gap ^ held[i + apart]) & low;
            held[i] ^= change << apart * gap;
            held[i + apart] ^= change;
        }
    }
    UNROLLED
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
    vector clear_of[MAX_DIGITS][DIGIT_VALUES];
} tables;

/* Fills a table from its first entry and a plane for each bit. */
INLINE void spread(vector *table, const vector *planes, size_t bits) {
    UNROLLED
    for (size_t bit = 0; bit < bits; bit++) {
        const size_t filled = (size_t)1 << bit;
        UNROLLED
        for (size_t i = 0; i < filled; i++)
            table[filled + i] = table[i] & ~planes[bit];
    }
}

/* Word i of the block is bit i / LANES of lane i % LANES. */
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
        for (size_t i = 0; i < DIGIT_VALUES / 8; i++) {
            UNROLLED
            for (size_t j = 0; j < 8; j++)
                t->clear_of[digit][8 * i + j] = high[i] & low[j];
        }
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
    UNROLLED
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

/* Adders reduce the matches of four probes to one vector, which saves counting bits. */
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
    case MIN_DIGITS:
        return count_with(t, probes, MIN_DIGITS);
    case 6:
        return count_with(t, probes, 6);
    case 7:
        return count_with(t, probes, 7);
    default:
        return count_with(t, probes, MAX_DIGITS);
    }
}

static uint64_t match(pz_word_span block, pz_queens_probes probes, uint32_t bits) {
    const uint32_t needed = (bits + DIGIT_BITS - 1) / DIGIT_BITS;
    const uint32_t digits = needed < MIN_DIGITS ? MIN_DIGITS : needed;
    tables t;
    tabulate(&t, block, digits);
    return 2 * count_matches(&t, (pz_word_span){probes.at, probes.twice}, digits) +
           count_matches(&t, (pz_word_span){probes.at + probes.twice, probes.once}, digits);
}
