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

static size_t filter(const uint64_t *words, size_t count, uint64_t avoided, uint64_t added,
                     uint64_t *out) {
    const vector mask = (vector){0} + avoided;
    uint64_t *end = out;
    for (; count > 4 * LANES; count -= 4 * LANES, words += 4 * LANES) {
        vector some[4];
        uint32_t chosen[4];
        UNROLL for (size_t i = 0; i < 4; i++) {
            some[i] = load(words + i * LANES);
            chosen[i] = disjoint_lanes(some[i], mask);
        }
        UNROLL for (size_t i = 0; i < 4; i++) {
            end = compress_store(end, some[i] | added, chosen[i]);
        }
    }
    for (; count > LANES; count -= LANES, words += LANES) {
        const vector some = load(words);
        end = compress_store(end, some | added, disjoint_lanes(some, mask));
    }
    const vector last = load(words);
    end = compress_store(end, last | added, disjoint_lanes(last, mask) & ((1U << count) - 1));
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

const pz_queens_kernel KERNEL = {filter, match_dense, match_sparse, scratch_size, dot};
