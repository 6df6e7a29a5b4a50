/* The bits of a frontier: which cells of the next three rows can no longer take a knight. */
#pragma once

#include <stdint.h>

/* Bit row * PZ_ROW_BITS + column is set for a cell that is attacked or decided. Row 0 is the one
 * being filled. Between rows it is a state, and row 2 is still clear. */
typedef uint64_t pz_closed;

enum { PZ_ROW_BITS = 20 };

static inline uint32_t pz_all_columns(uint32_t width) {
    return (1u << width) - 1;
}

static inline uint32_t pz_closed_row(pz_closed closed, uint32_t row) {
    return (uint32_t)(closed >> row * PZ_ROW_BITS) & pz_all_columns(PZ_ROW_BITS);
}

static inline uint32_t pz_open_columns(pz_closed closed, uint32_t width) {
    return ~(uint32_t)closed & pz_all_columns(width);
}

static inline pz_closed pz_attacks_below(uint32_t column, uint32_t width) {
    const uint32_t knight = 1u << column;
    const pz_closed next = (knight << 2 | knight >> 2) & pz_all_columns(width);
    const pz_closed after = (knight << 1 | knight >> 1) & pz_all_columns(width);
    return next << PZ_ROW_BITS | after << 2 * PZ_ROW_BITS;
}

/* Every other column. Leaving the last column to the second half makes the fewest steps. */
static inline uint32_t pz_first_half(uint32_t width) {
    return (width % 2 ? 0xaaaaaaaa : 0x55555555) & pz_all_columns(width);
}

static inline uint32_t pz_second_half(uint32_t width) {
    return pz_all_columns(width) ^ pz_first_half(width);
}

/* The bits that knights on `half` cannot change, folded into width + 1 bits. Nothing is lost: in
 * the first half row 2 has none of them set, and in the second half row 0 has all. */
static inline uint32_t pz_group_of(pz_closed closed, uint32_t half, uint32_t width) {
    const uint32_t others = pz_all_columns(width) ^ half;
    return (pz_closed_row(closed, 0) & others) << 1 ^ (pz_closed_row(closed, 1) & others) ^
           (pz_closed_row(closed, 2) & half);
}

static inline pz_closed pz_mirror_state(pz_closed state, uint32_t width) {
    uint64_t bits = __builtin_bswap64(state);
    bits = (bits & 0x0f0f0f0f0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0f);
    bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
    bits = (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
    const pz_closed next = bits >> (64 - PZ_ROW_BITS - width) & pz_all_columns(width);
    return bits >> (64 - width) | next << PZ_ROW_BITS;
}

/* The state that a finished row leaves, or its mirror image. The column that is filled last decides
 * which, so that the kept states share their nodes and the steps are halved like the states. */
static inline pz_closed pz_state_below(pz_closed closed, uint32_t width) {
    const pz_closed state = closed >> PZ_ROW_BITS, image = pz_mirror_state(state, width);
    const pz_closed unlike = state ^ image;
    if (!unlike)
        return state;
    const uint32_t columns = pz_closed_row(unlike, 0) | pz_closed_row(unlike, 1);
    const uint32_t late = columns & pz_second_half(width);
    const pz_closed top = 1u << (31 - __builtin_clz(late ? late : columns));
    return state & (unlike & top ? top : top << PZ_ROW_BITS) ? image : state;
}
