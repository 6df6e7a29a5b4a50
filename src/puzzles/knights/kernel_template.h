/* The body of a pz_print_kernel. The file that includes it defines KERNEL, its name, and
 * VECTOR_BYTES. */
#include "puzzles/knights/print_kernel.h"

typedef uint8_t vector __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias));

enum { VECTORS_PER_BLOCK = PZ_MASK_BLOCK_BYTES / VECTOR_BYTES };

/* `blocks` is a constant, so that the inner loops unroll. */
static inline __attribute__((always_inline)) void
print_run(const pz_print_masks *with, const pz_run *run, uint8_t *out, size_t blocks) {
    const size_t vectors = blocks * VECTORS_PER_BLOCK, size = with->size;
    const vector *masks = (const vector *)with->masks;
    vector *saved = (vector *)with->texts + run->kept * vectors;
    vector text[PZ_MAX_MASK_BLOCKS * VECTORS_PER_BLOCK];
#pragma GCC unroll 32
    for (size_t i = 0; i < vectors; i++)
        text[i] = saved[i];

    for (uint32_t depth = run->kept, length = with->length; depth < length; depth++) {
        const vector *mask = masks + run->prefix[depth] * vectors;
        saved += vectors;
#pragma GCC unroll 32
        for (size_t i = 0; i < vectors; i++)
            saved[i] = text[i] &= mask[i];
    }

    pz_cell_set last = run->last;
    for (uint32_t boards = run->boards; boards > 0; boards--, out += size) {
        const vector *mask = masks + pz_cell_set_pop(&last) * vectors;
#pragma GCC unroll 32
        for (size_t i = 0; i < vectors; i++)
            ((vector *)out)[i] = text[i] & mask[i];
    }
}

#define WITH(blocks)                                                                               \
    case blocks:                                                                                   \
        print_run(masks, run, out, blocks);                                                        \
        break

void KERNEL(const pz_print_masks *masks, const pz_run *run, uint8_t *out) {
    switch (masks->blocks) {
        WITH(1);
        WITH(2);
        WITH(3);
        WITH(4);
        WITH(5);
        WITH(6);
        WITH(7);
        WITH(8);
        WITH(9);
        WITH(10);
        WITH(11);
        WITH(12);
        WITH(13);
        WITH(PZ_MAX_MASK_BLOCKS);
    default:
        __builtin_unreachable();
    }
}
