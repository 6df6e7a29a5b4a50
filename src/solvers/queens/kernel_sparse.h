/* The sparse method, which finds each fitting pair and adds 1 to its entry. Part of
 * kernel_template.h.
 *
 * Whether a probe has a match, and how many, is unpredictable, so no branch depends on it. Instead
 * there are short loops, each of which feeds the next through a queue: select the probes that have
 * a match, store their matches as bits, turn the bits into offsets, and add to those entries.
 *
 * Some processors, and virtual machines that disable speculative store bypass, hold a load until
 * the addresses of all earlier stores are known. So each loop's store addresses are quick to
 * compute, and it loads its next item before it stores. */
#pragma once

#include "solvers/queens/kernel_slices.h"

enum { QUEUE_SIZE = 128, WORD_BITS = VECTOR_BYTES, VECTOR_BITS = 8 * VECTOR_BYTES };
enum { SELECTED_AT_ONCE = 64, ALL_LANES = (1 << LANES) - 1 };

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
    uint64_t queue[QUEUE_SIZE + LANES]; /* both have room to be read past the last item */
    uint32_t offsets[QUEUE_SIZE + 1];
} sparse_scratch;

/* Takes one match from every item, and notes the offset of its entry. */
INLINE void take_matches(sparse_scratch *s, size_t queued, const pz_queens_strip *strip,
                         const uint64_t *words) {
    const uint32_t tag_shift = strip->tag_shift;
    uint64_t next = s->queue[0];
    for (size_t i = 0; i < queued; i++) {
        const uint64_t item = next;
        next = s->queue[i + 1];
        const size_t index = (size_t)__builtin_ctzll(item);
        match_word *word = &s->slots[(uint8_t)(item >> SLOT_SHIFT)].words[index];
        const match_word bits = *word, rest = bits & (match_word)(bits - 1);
        const uint64_t placement = words[index * WORD_BITS + (size_t)__builtin_ctzll(bits)];
        const uint64_t offset = (item >> ROW_SHIFT) + (placement >> tag_shift);
        s->offsets[i] = (uint32_t)offset;
        *word = rest;
        s->queue[i] = item & (item - (rest == 0));
    }
}

INLINE void add_matches(const sparse_scratch *s, size_t count, uint16_t *entries) {
    uint32_t next = s->offsets[0];
    for (size_t i = 0; i < count; i++) {
        uint16_t *entry = &entries[next];
        next = s->offsets[i + 1];
        if (__builtin_expect(++*entry == 0, 0))
            *entry = PZ_QUEENS_SATURATED;
    }
}

/* Keeps the items that have more matches, and returns how many they are. */
INLINE size_t compact_queue(uint64_t *queue, size_t queued) {
    memset(queue + queued, 0, sizeof(vector));
    uint64_t *end = queue;
    for (size_t i = 0; i < queued; i += LANES) {
        const vector items = load(queue + i);
        const uint32_t finished = disjoint_lanes(items, (vector){0} + UINT32_MAX);
        end = compress_store(end, items, finished ^ ALL_LANES);
    }
    return (size_t)(end - queue);
}

static __attribute__((noinline)) void
drain_queue(sparse_scratch *s, size_t queued, const pz_queens_strip *strip, const uint64_t *words) {
    while (queued > 0) {
        take_matches(s, queued, strip, words);
        const size_t matches = queued;
        queued = compact_queue(s->queue, queued);
        add_matches(s, matches, strip->entries);
    }
}

INLINE void match_chunk(sparse_scratch *s, const pz_queens_batch *batch,
                        const pz_queens_strip *strip, const uint64_t *words, size_t lookups,
                        size_t depth) {
    fill_lookups(&s->chunk, batch, depth);
    const uint64_t row_step = (uint64_t)strip->stride << ROW_SHIFT;
    vector fit[MAX_DEPTH];
    size_t queued = 0;
    for (size_t first = 0; first < batch->probe_count; first += SELECTED_AT_ONCE) {
        const pz_queens_probe *const probes = batch->probes + first;
        uint64_t selected = 0;
        for (size_t i = smaller(batch->probe_count - first, SELECTED_AT_ONCE); i-- > 0;) {
            look_up(&s->chunk, &probes[i], fit, lookups, depth);
            const vector any = (fit[0] | fit[1]) | (fit[2] | fit[3]);
            selected = 2 * selected + (disjoint_lanes(any, any) < ALL_LANES);
        }
        for (; selected; selected &= selected - 1, queued++) {
            const pz_queens_probe *probe = &probes[__builtin_ctzll(selected)];
            look_up(&s->chunk, probe, fit, lookups, depth);
            s->queue[queued] = nonzero_words(fit) | queued << SLOT_SHIFT | probe->row * row_step;
            UNROLL for (size_t v = 0; v < depth; v++) {
                s->slots[queued].vectors[v] = fit[v];
            }
        }
        if (queued > QUEUE_SIZE - SELECTED_AT_ONCE) {
            drain_queue(s, queued, strip, words);
            queued = 0;
        }
    }
    drain_queue(s, queued, strip, words);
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
