/* The dense method, which counts the fitting pairs without visiting them. Part of
 * kernel_template.h.
 *
 * Each byte of a vector holds eight placements of one table column, so a popcount of each byte
 * gives VECTOR_BYTES entries at once. To waste few bits, the columns are sorted by their number of
 * placements and taken in groups of VECTOR_BYTES. The counts are put back in order at the end. */
#pragma once

#include "solvers/queens/kernel_slices.h"

enum {
    MAX_ADDED_PROBES = 31, /* each adds at most 8 to a byte counter, and 31 * 8 < 256 */
    SORT_BUCKETS = 64,
};

typedef struct {
    uint32_t start, length; /* in the strip's words */
    uint32_t column;
} column_list;

typedef struct {
    chunk chunk;
    vector transposed[PZ_QUEENS_MAX_STRIP / VECTOR_BYTES * 16 + 1];
    uint32_t ends[PZ_QUEENS_MAX_STRIP];
    column_list lists[PZ_QUEENS_MAX_STRIP];
    uint16_t block_of[PZ_QUEENS_MAX_STRIP]; /* each column's byte offset in `transposed` */
    vector counts[];                        /* [group][run][even or odd bytes], in 16 bits */
} dense_scratch;

_Static_assert(sizeof((dense_scratch *)0)->transposed <= UINT16_MAX, "block_of holds any offset");

INLINE size_t round_up(size_t value, size_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

static size_t dense_scratch_size(size_t rows, size_t columns) {
    return sizeof(dense_scratch) +
           round_up(rows, 8) * round_up(columns, VECTOR_BYTES) * sizeof(uint16_t);
}

/* Lists the columns that have a placement, longest first, and returns how many they are. The
 * order only affects the speed, so very long lists share a bucket. */
static size_t sort_columns(dense_scratch *s, const pz_queens_strip *strip) {
    const uint64_t *const words = strip->words;
    const uint32_t shift = strip->tag_shift, count = (uint32_t)strip->count;
    memset(s->ends, 0, strip->columns * sizeof *s->ends);
    UNROLL for (uint32_t i = 0; i < count; i++) {
        s->ends[words[i] >> shift] = i + 1;
    }

    column_list lists[PZ_QUEENS_MAX_STRIP];
    uint32_t next[SORT_BUCKETS + 1] = {0};
    size_t listed = 0;
    for (uint32_t column = 0, start = 0; column < strip->columns; column++) {
        if (s->ends[column] == 0)
            continue;
        const uint32_t length = s->ends[column] - start;
        lists[listed++] = (column_list){start, length, column};
        next[smaller((length - 1) / 8, SORT_BUCKETS - 1) + 1]++;
        start += length;
    }
    for (size_t bucket = 1; bucket < SORT_BUCKETS; bucket++)
        next[bucket] += next[bucket - 1];
    for (size_t i = 0; i < listed; i++)
        s->lists[listed - 1 - next[smaller((lists[i].length - 1) / 8, SORT_BUCKETS - 1)]++] =
            lists[i];
    return listed;
}

/* Slices eight placements of each list, after the first `skipped`. */
static void slice_lists(chunk *c, size_t level, const pz_queens_strip *strip,
                        const column_list *lists, size_t count, size_t skipped) {
    const uint64_t *sources[VECTOR_BYTES];
    uint8_t present[VECTOR_BYTES];
    for (size_t i = 0; i < VECTOR_BYTES; i++) {
        const column_list list = i < count ? lists[i] : (column_list){0};
        const size_t first = smaller(skipped, list.length);
        sources[i] = strip->words + list.start + first;
        present[i] = (uint8_t)((1U << smaller(list.length - first, 8)) - 1);
    }
    slice(c, level, sources, strip->tag_shift);
    c->present[level] = load(present);
}

/* A carry-save adder: adds two bits to each bit of `sum`, and returns the carries. */
INLINE vector add_bits(vector *sum, vector a, vector b) {
    const vector odd = a ^ b, carries = (a & b) | (odd & *sum);
    *sum ^= odd;
    return carries;
}

INLINE void count_runs(chunk *c, const pz_queens_batch *batch, vector *counts, size_t lookups,
                       size_t depth) {
    fill_lookups(c, batch, depth);
    const pz_queens_probe *probe = batch->probes;
    const pz_queens_run *const last_run = batch->runs + batch->run_count;
    for (const pz_queens_run *run = batch->runs; run < last_run; run++, counts += 2) {
        const pz_queens_probe *const end = probe + run->length;
        do {
            const pz_queens_probe *const stop =
                probe + smaller((size_t)(end - probe), MAX_ADDED_PROBES);
            /* A byte's count is 2^weight * high + low. No byte carries into the next. */
            const size_t weight = depth > 2 ? 2 : depth - 1;
            vector ones = {0}, twos = {0}, high = {0};
            do {
                vector fit[MAX_DEPTH];
                look_up(c, probe, fit, lookups, depth);
                vector carries = depth > 1 ? add_bits(&ones, fit[0], fit[1]) : fit[0];
                if (depth > 2)
                    carries = add_bits(&twos, carries, add_bits(&ones, fit[2], fit[3]));
                high += popcount_8(carries);
            } while (++probe < stop);
            vector low = depth > 1 ? popcount_8(ones) : ones;
            if (depth > 2)
                low += popcount_8(twos) << 1;
            const vector_16 h = (vector_16)high, l = (vector_16)low;
            counts[0] = add_saturated_16(counts[0], (vector)(((h & 0xff) << weight) + (l & 0xff)));
            counts[1] = add_saturated_16(counts[1], (vector)(((h >> 8) << weight) + (l >> 8)));
        } while (probe < end);
    }
}

static void count_group(chunk *c, const pz_queens_batch *batch, const pz_queens_strip *strip,
                        const column_list *lists, size_t count, vector *counts) {
    size_t longest = 0;
    for (size_t i = 0; i < count; i++)
        longest = lists[i].length > longest ? lists[i].length : longest;
    for (size_t done = 0, levels = (longest + 7) / 8; done < levels; done += MAX_DEPTH) {
        const size_t depth = smaller(levels - done, MAX_DEPTH);
        for (size_t v = 0; v < depth; v++)
            slice_lists(c, v, strip, lists, count, 8 * (done + v));
        SPECIALIZE(count_runs, batch->lookups, depth, c, batch, counts);
    }
}

/* Adds the counts of eight runs to the table. A transpose makes each column one block, the blocks
 * are loaded in the table's order, and a second transpose makes rows of them again. */
static void add_to_table(dense_scratch *s, const pz_queens_batch *batch,
                         const pz_queens_strip *strip, size_t groups, size_t first_run) {
    const size_t runs = round_up(batch->run_count, 8);
    for (size_t half = 0; half < 2 * groups; half++) {
        const vector *counts = &s->counts[2 * (half / 2 * runs + first_run) + half % 2];
        vector eight[8];
        UNROLL for (size_t i = 0; i < 8; i++) {
            eight[i] = counts[2 * i];
        }
        transpose_16(eight);
        UNROLL for (size_t i = 0; i < 8; i++) {
            s->transposed[1 + 8 * half + i] = eight[i];
        }
    }
    uint16_t *rows[8]; /* a run past the last adds zeros */
    for (size_t i = 0; i < 8; i++)
        rows[i] = strip->entries +
                  batch->runs[smaller(first_run + i, batch->run_count - 1)].row * strip->stride;
    for (size_t column = 0, columns = strip->columns; column < columns; column += 8 * BLOCKS) {
        vector eight[8];
        UNROLL for (size_t i = 0; i < 8; i++) {
            const void *blocks[BLOCKS];
            UNROLL for (size_t b = 0; b < BLOCKS; b++) {
                blocks[b] = (const char *)s->transposed + s->block_of[column + 8 * b + i];
            }
            eight[i] = load_blocks(blocks);
        }
        transpose_16(eight);
        UNROLL for (size_t i = 0; i < 8; i++) {
            const vector sum = add_saturated_16(load(rows[i] + column), eight[i]);
            memcpy(rows[i] + column, &sum, sizeof sum);
        }
    }
}

static void match_dense(const pz_queens_batch *batch, const pz_queens_strip *strip, void *scratch) {
    assert(strip->columns <= PZ_QUEENS_MAX_STRIP && strip->count <= UINT32_MAX);
    dense_scratch *s = align_scratch(scratch);
    const size_t lists = sort_columns(s, strip), runs = round_up(batch->run_count, 8);
    const size_t groups = (lists + VECTOR_BYTES - 1) / VECTOR_BYTES;
    for (size_t group = 0; group < groups; group++) {
        const size_t first = group * VECTOR_BYTES;
        vector *counts = &s->counts[2 * group * runs];
        memset(counts, 0, 2 * runs * sizeof *counts);
        count_group(&s->chunk, batch, strip, &s->lists[first], smaller(lists - first, VECTOR_BYTES),
                    counts);
    }

    s->transposed[0] = (vector){0}; /* for the columns that have no placement */
    memset(s->block_of, 0, round_up(strip->columns, 8 * BLOCKS) * sizeof *s->block_of);
    for (size_t i = 0; i < lists; i++) {
        const size_t byte = i % VECTOR_BYTES, half = i / VECTOR_BYTES * 2 + byte % 2;
        s->block_of[s->lists[i].column] =
            (uint16_t)((1 + 8 * half + byte % 16 / 2) * sizeof(vector) + byte / 16 * 16);
    }
    for (size_t run = 0; run < runs; run += 8)
        add_to_table(s, batch, strip, groups, run);
}
