/* The body of a kernel. The file that includes this one first defines:
 *
 *   KERNEL             the name of its pz_queens_kernel
 *   vector             VECTOR_BYTES bytes, as 64-bit lanes; each 16 bytes of it are a block
 *   match_word         an unsigned integer of VECTOR_BYTES bits, so that 32 fill four vectors
 *   disjoint_lanes     a mask of the lanes in which two vectors share no bit
 *   compress_store     stores the lanes of a mask, may overwrite a whole vector, returns their end
 *   load_blocks        loads each block from its own address
 *   interleave_8, _16  interleaves the elements of two vectors within each block: the low halves
 *                      into out[0] and the high halves into out[1]
 *   add_saturated_16   adds 16-bit elements, stopping at the maximum
 *   popcount_8         counts the set bits of each byte
 *   nonzero_words      a mask of the match_words of four vectors that are not zero */
#include "solvers/queens/kernel_dense.h"
#include "solvers/queens/kernel_sparse.h"

/* Filters `vectors` vectors, of whose words only those in the mask `valid` count. */
INLINE uint64_t *filter_vectors(const uint64_t *words, size_t vectors, uint32_t valid,
                                uint64_t square, uint64_t added, uint64_t *out) {
    vector some[4];
    uint32_t chosen[4];
    UNROLL for (size_t i = 0; i < vectors; i++) {
        some[i] = load(words + i * LANES);
        chosen[i] = disjoint_lanes(some[i], (vector){0} + square) & valid >> i * LANES;
    }
    UNROLL for (size_t i = 0; i < vectors; i++) {
        out = compress_store(out, some[i] | added, chosen[i]);
    }
    return out;
}

/* Many lists are short, so the last words take a fixed number of steps instead of a loop. */
INLINE uint64_t *filter_list(const uint64_t *words, size_t count, uint64_t square, uint64_t added,
                             uint64_t *out) {
    enum { VECTORS = LANES > 4 ? 2 : 4, STEP = VECTORS * LANES };
    _Static_assert((int)STEP <= PZ_QUEENS_SLACK, "the last step stays within the slack");
    for (; count > STEP; count -= STEP, words += STEP)
        out = filter_vectors(words, VECTORS, UINT32_MAX, square, added, out);
    return filter_vectors(words, VECTORS, (1U << count) - 1, square, added, out);
}

static size_t filter(const uint64_t *words, size_t count, uint64_t square, uint64_t *out) {
    return (size_t)(filter_list(words, count, square, 0, out) - out);
}

static size_t extend(const uint64_t *words, const pz_queens_span *spans, uint32_t set,
                     const uint64_t *squares, uint64_t tag, uint64_t *out) {
    uint64_t *end = out;
    for (uint32_t rest = set; rest; rest &= rest - 1) {
        const pz_queens_span from = spans[set ^ (rest & -rest)];
        const uint64_t square = squares[__builtin_ctz(rest)];
        end = filter_list(words + from.start, from.end - from.start, square, square | tag, end);
    }
    return (size_t)(end - out);
}

/* A product is below 2^32 and a row has at most 2^11 of them, so the sums cannot overflow. */
static bool dot(const uint16_t *left, const uint16_t *right, size_t rows, size_t columns,
                uint64_t *sums) {
    vector saturated = {0};
    for (size_t row = 0; row < rows; row += 8) {
        vector totals[8] = {0};
        for (size_t column = 0; column < columns; column += 8 * BLOCKS) {
            vector others[8];
            UNROLL for (size_t i = 0; i < 8; i++) {
                const void *blocks[BLOCKS];
                UNROLL for (size_t b = 0; b < BLOCKS; b++) {
                    blocks[b] = right + (column + 8 * b + i) * rows + row;
                }
                others[i] = load_blocks(blocks);
            }
            transpose_16(others);
            UNROLL for (size_t i = 0; i < 8; i++) {
                const vector_32 x = (vector_32)load(left + (row + i) * columns + column);
                const vector_32 y = (vector_32)others[i];
                const vector low = (vector)((x & 0xffff) * (y & 0xffff));
                const vector high = (vector)((x >> 16) * (y >> 16));
                totals[i] += (low & UINT32_MAX) + (low >> 32) + (high & UINT32_MAX) + (high >> 32);
                saturated |= (vector)((vector_16)x == PZ_QUEENS_SATURATED) |
                             (vector)((vector_16)y == PZ_QUEENS_SATURATED);
            }
        }
        for (size_t i = 0; i < 8; i++) {
            sums[row + i] = 0;
            for (size_t lane = 0; lane < LANES; lane++)
                sums[row + i] += totals[i][lane];
        }
    }
    for (size_t lane = 0; lane < LANES; lane++)
        if (saturated[lane])
            return false;
    return true;
}

static size_t scratch_size(size_t rows, size_t columns) {
    const size_t dense = dense_scratch_size(rows, columns);
    return sizeof(vector) + (dense > sizeof(sparse_scratch) ? dense : sizeof(sparse_scratch));
}

const pz_queens_kernel KERNEL = {filter, extend, match_dense, match_sparse, scratch_size, dot};
