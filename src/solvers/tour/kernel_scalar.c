/* The table's portable kernel. */
#include "solvers/tour/table.h"

static inline void mask_lanes(pz_block *block, uint32_t mask) {
    const pz_block from = *block;
    *block = (pz_block){from[0],        from[1 & mask], from[2 & mask], from[3 & mask],
                        from[4 & mask], from[5 & mask], from[6 & mask], from[7 & mask]};
}

#define FILL_LAYER pz_tour_fill_scalar
#include "solvers/tour/kernel_template.h"
