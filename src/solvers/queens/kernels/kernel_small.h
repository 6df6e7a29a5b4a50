/* The method for small boards (see small.h). Part of kernel_template.h.
 *
 * It counts as the dense method does, but the columns stay in their order, and the words are sliced
 * only once. Each group of columns is cut into parts with one number of levels, and a pass over the
 * probes counts two parts, since finding a probe costs as much as counting it in one. */
#pragma once

#include "solvers/queens/kernels/kernel_groups.h"

enum {
    SMALL_GROUPS = (PZ_QUEENS_MAX_SMALL_SETS + VECTOR_BYTES - 1) / VECTOR_BYTES,
    PART_DEPTH = MAX_DEPTH / 2,
};

typedef struct {
    size_t groups[2];
    /* The words that a queen on each square does not attack: one part's levels, then the other's.
     */
    vector squares[(PZ_QUEENS_NO_SQUARE + 1) * MAX_DEPTH];
} pass;

typedef struct {
    vector counts[SMALL_GROUPS][1 << PZ_QUEENS_SMALL_LINES]; /* for each column set, as a mask */
    size_t depth, pass_count;
    pass passes[];
} small_slices;

static size_t small_size(size_t columns, size_t longest) {
    const size_t parts =
        divide_up(columns, VECTOR_BYTES) * divide_up(longest, LANE_BITS * PART_DEPTH);
    return CACHE_LINE + sizeof(small_slices) + divide_up(parts, 2) * sizeof(pass);
}

static size_t count_passes(const group *groups, size_t count, size_t depth) {
    size_t parts = 0;
    for (size_t i = 0; i < count; i++)
        parts += divide_up(longest_list(&groups[i]), LANE_BITS * depth);
    return divide_up(parts, 2);
}

static void slice_small(const pz_queens_strip *strip, const pz_queens_span *lists,
                        const pz_queens_pair *squares, void *slices, void *scratch) {
    small_slices *s = align_scratch(slices);
    chunk *c = align_scratch(scratch);
    const size_t count = divide_up(strip->columns, VECTOR_BYTES);
    memset(s->counts, 0, count * sizeof *s->counts);
    group groups[SMALL_GROUPS] = {0};
    for (size_t column = 0; column < strip->columns; column++) {
        /* The lane that interleaving with zeros turns into this column. */
        const size_t eighth = column % VECTOR_BYTES / 8;
        const size_t lane = eighth % BLOCKS * 16 + eighth / BLOCKS * 8 + column % 8;
        groups[column / VECTOR_BYTES].starts[lane] = lists[column].start;
        groups[column / VECTOR_BYTES].ends[lane] = lists[column].end;
    }
    size_t depth = 1;
    s->pass_count = count_passes(groups, count, PART_DEPTH);
    while (count_passes(groups, count, depth) > s->pass_count)
        depth++;
    s->depth = depth;

    for (size_t part = 0, g = 0, done = 0; part < 2 * s->pass_count; part++) {
        for (; done >= longest_list(&groups[g]) && g + 1 < count; g++)
            done = 0;
        slice_group(c, strip, &groups[g], done, depth, false);
        done += depth * LANE_BITS;
        pass *p = &s->passes[part / 2];
        p->groups[part % 2] = g;
        for (size_t i = 0; i <= PZ_QUEENS_NO_SQUARE; i++)
            for (size_t v = 0; v < depth; v++)
                p->squares[(2 * i + part % 2) * depth + v] =
                    look_up(c, squares[i].lookups[0])[v] & look_up(c, squares[i].lookups[1])[v];
    }
}

/* What a tail's two columns add to the offset of a set's counts. */
#define TAIL(a, b) (uint16_t)(sizeof(vector) * (1 << (a) | 1 << (b)))
#define TAILS(a)                                                                                   \
    TAIL(a, 0), TAIL(a, 1), TAIL(a, 2), TAIL(a, 3), TAIL(a, 4), TAIL(a, 5), TAIL(a, 6), TAIL(a, 7)
static const uint16_t tail_offsets[] = {TAILS(0), TAILS(1), TAILS(2), TAILS(3),
                                        TAILS(4), TAILS(5), TAILS(6), TAILS(7)};

INLINE void count_pass(small_slices *s, const pass *p, const pz_queens_small_batch *batch,
                       vector *tails, size_t depth) {
    const size_t levels = 2 * depth, row = PZ_QUEENS_SMALL_LINES * levels;
    const vector *firsts = &p->squares[batch->tail_rows[0] * row];
    const vector *seconds = &p->squares[batch->tail_rows[1] * row];
    for (uint64_t rest = batch->tails; rest; rest &= rest - 1) {
        const size_t tail = (size_t)__builtin_ctzll(rest);
        UNROLL for (size_t v = 0; v < levels; v++) {
            tails[tail * levels + v] =
                firsts[tail / 8 * levels + v] & seconds[tail % 8 * levels + v];
        }
    }
    vector *const counts[2] = {s->counts[p->groups[0]], s->counts[p->groups[1]]};
    const size_t queens = batch->head_queens;
    const pz_queens_small_head *const end = batch->heads + batch->head_count;
    for (const pz_queens_small_head *next = batch->heads; next < end; next++) {
        pz_queens_small_head head = *next;
        vector fit[2 * MAX_DEPTH];
        UNROLL for (size_t v = 0; v < levels; v++) {
            fit[v] = p->squares[(head.squares & 0xff) * levels + v];
        }
        UNROLL for (size_t i = 1; i < sizeof head.squares; i++) {
            if (i >= queens)
                break;
            head.squares >>= 8;
            const vector *square = &p->squares[(head.squares & 0xff) * levels];
            UNROLL for (size_t v = 0; v < levels; v++) {
                fit[v] &= square[v];
            }
        }
        char *const rows[2] = {(char *)&counts[0][head.columns], (char *)&counts[1][head.columns]};
        for (; head.tails; head.tails &= head.tails - 1) {
            const size_t tail = (size_t)__builtin_ctzll(head.tails);
            const size_t offset = tail_offsets[tail];
            UNROLL for (size_t i = 0; i < 2; i++) {
                *(vector *)(rows[i] + offset) += count_levels(
                    fit + i * depth, &tails[tail * levels + i * depth], depth, popcount_lanes);
            }
        }
    }
}

static void match_small(const pz_queens_small_batch *batch, const pz_queens_strip *strip,
                        void *slices, void *scratch) {
    small_slices *s = align_scratch(slices);
    for (size_t i = 0; i < s->pass_count; i++)
        SPECIALIZE(count_pass, s->depth, PART_DEPTH, s, &s->passes[i], batch,
                   align_scratch(scratch));
    const size_t stride = strip->stride;
    for (size_t first = 0; first < strip->columns; first += VECTOR_BYTES) {
        vector *const counts = s->counts[first / VECTOR_BYTES];
        uint16_t *entries = strip->entries + first;
        for (size_t row = 0, rows = batch->set_count; row < rows; row++, entries += stride) {
            vector *narrow = &counts[batch->sets[row]], wide[2];
            interleave_8(*narrow, (vector){0}, wide);
            *narrow = (vector){0};
            store(entries, wide[0]);
            if ((int)VECTOR_BYTES <= PZ_QUEENS_TABLE_ALIGN || first + 8 * BLOCKS < stride)
                store(entries + 8 * BLOCKS, wide[1]);
        }
    }
}
