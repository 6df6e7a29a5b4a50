/* The table's kernel for NEON, where a block is two registers and is shuffled by bytes. */
#include <arm_neon.h>
#include <string.h>

#include "solvers/tour/table.h"

static inline void mask_lanes(pz_block *block, uint32_t mask) {
    const uint8x16_t low = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const uint8x16_t high = low + 16, byte_mask = vdupq_n_u8((uint8_t)(mask << 2 | 3));
    uint8x16x2_t from;
    memcpy(&from, block, sizeof from);
    const uint8x16x2_t to = {
        {vqtbl2q_u8(from, low & byte_mask), vqtbl2q_u8(from, high & byte_mask)}};
    memcpy(block, &to, sizeof to);
}

#define FILL_LAYER pz_tour_fill_neon
#include "solvers/tour/kernel_template.h"
