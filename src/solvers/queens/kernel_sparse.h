/* The sparse method, which finds each fitting pair and adds 1 to its entry. Part of
 * kernel_template.h.
 *
 * Whether a probe has a match, and how many, is unpredictable, so no branch depends on it. Instead
 * there are three short loops, each of which feeds the next through a queue: select the probes that
 * have a match, store their matches as bits, and turn the bits into entries. */
#pragma once

#include "solvers/queens/kernel_slices.h"

enum { QUEUE_SIZE = 128, WORD_BITS = VECTOR_BYTES, VECTOR_BITS = 8 * VECTOR_BYTES };

/* A queue item has the mask of the nonzero match words in its low 32 bits, then their slot in 8
 * bits, then the offset of the table row. */
enum { SLOT_SHIFT = 32, ROW_SHIFT = 40 };
_Static_assert(QUEUE_SIZE <= 256 && PZ_QUEENS_MAX_SETS <= 1 << 12, "an item holds its fields");

typedef struct {
    chunk chunk;
    union {
        vector vectors[MAX_DEPTH];
        match_word words[32];
    } slots[QUEUE_SIZE];
    uint64_t queue[QUEUE_SIZE];
    pz_queens_probe selected[QUEUE_SIZE];
} sparse_scratch;

/* Each pass takes one match from every item, and keeps the items that have more. */
static __attribute__((noinline)) void
drain_queue(sparse_scratch *s, size_t queued, const pz_queens_strip *strip, const uint64_t *words) {
    uint16_t *const entries = strip->entries;
    const uint32_t tag_shift = strip->tag_shift;
    while (queued > 0) {
        size_t kept = 0;
        for (size_t i = 0; i < queued; i++) {
            uint64_t item = s->queue[i];
            const size_t index = (size_t)__builtin_ctzll(item);
            match_word *word = &s->slots[(uint8_t)(item >> SLOT_SHIFT)].words[index];
            const match_word bits = *word, rest = bits & (match_word)(bits - 1);
            const uint64_t placement = words[index * WORD_BITS + (size_t)__builtin_ctzll(bits)];
            uint16_t *entry = &entries[(item >> ROW_SHIFT) + (placement >> tag_shift)];
            if (__builtin_expect(++*entry == 0, 0))
                *entry = PZ_QUEENS_SATURATED;
            *word = rest;
            item &= item - (rest == 0);
            s->queue[kept] = item;
            kept += (uint32_t)item != 0;
        }
        queued = kept;
    }
}

INLINE void match_chunk(sparse_scratch *s, const pz_queens_batch *batch,
                        const pz_queens_strip *strip, const uint64_t *words, size_t lookups,
                        size_t depth) {
    fill_lookups(&s->chunk, batch, depth);
    const pz_queens_probe *probe = batch->probes, *const end = probe + batch->probe_count;
    const uint64_t row_step = (uint64_t)strip->stride << ROW_SHIFT;
    vector fit[MAX_DEPTH];
    while (probe < end) {
        size_t queued = 0;
        while (probe < end && queued < QUEUE_SIZE / 2) {
            const pz_queens_probe *const stop =
                probe + smaller((size_t)(end - probe), QUEUE_SIZE - queued);
            for (; probe < stop; probe++) {
                look_up(&s->chunk, probe, fit, lookups, depth);
                const vector any = (fit[0] | fit[1]) | (fit[2] | fit[3]);
                s->selected[queued] = *probe;
                queued += disjoint_lanes(any, any) < (1U << LANES) - 1;
            }
        }
        for (size_t i = 0; i < queued; i++) {
            look_up(&s->chunk, &s->selected[i], fit, lookups, depth);
            s->queue[i] = nonzero_words(fit) | i << SLOT_SHIFT | s->selected[i].row * row_step;
            UNROLL for (size_t v = 0; v < depth; v++) {
                s->slots[i].vectors[v] = fit[v];
            }
        }
        drain_queue(s, queued, strip, words);
    }
}

/* Slices the next `count` words, or as many as a vector holds, in their order. */
static void slice_words(chunk *c, size_t level, const uint64_t *words, size_t count,
                        uint32_t diagonals) {
    const uint64_t *sources[VECTOR_BYTES];
    uint8_t present[VECTOR_BYTES];
    if (count >= VECTOR_BITS) {
        for (size_t i = 0; i < VECTOR_BYTES; i++)
            sources[i] = words + 8 * i;
        memset(present, 0xff, sizeof present);
    } else {
        for (size_t i = 0; i < VECTOR_BYTES; i++) {
            const size_t first = smaller(8 * i, count);
            sources[i] = words + first;
            present[i] = (uint8_t)((1U << smaller(count - first, 8)) - 1);
        }
    }
    slice(c, level, sources, diagonals);
    c->present[level] = load(present);
}

static void match_sparse(const pz_queens_batch *batch, const pz_queens_strip *strip,
                         void *scratch) {
    sparse_scratch *s = align_scratch(scratch);
    for (size_t done = 0; done < strip->count; done += MAX_DEPTH * VECTOR_BITS) {
        const uint64_t *words = strip->words + done;
        const size_t count = smaller(strip->count - done, MAX_DEPTH * VECTOR_BITS);
        const size_t depth = (count + VECTOR_BITS - 1) / VECTOR_BITS;
        for (size_t v = 0; v < depth; v++)
            slice_words(&s->chunk, v, words + v * VECTOR_BITS, count - v * VECTOR_BITS,
                        strip->tag_shift);
        SPECIALIZE(match_chunk, batch->lookups, depth, s, batch, strip, words);
    }
}
