/* Printing a run of boards on a small board.
 *
 * The bits of 'K' and of 'A' are among those of '_', so the text of a legal board is the AND of the
 * texts of its knights, each alone on the board. Those masks are drawn once. The text at each
 * depth of the prefix is kept too, so a board costs one AND, with its prefix's text in registers.
 */
#pragma once

#include <stddef.h>

#include "solvers/knights/list/prefix.h"

enum { PZ_MASK_BLOCK_BYTES = 32, PZ_MAX_MASK_BLOCKS = 14 };

/* Each text is aligned to a block, and is `blocks` long. */
typedef struct {
    size_t size, blocks;
    uint32_t length;      /* of a prefix */
    const uint8_t *masks; /* for each cell */
    uint8_t *texts;       /* for each depth of the prefix; the first is the empty board */
} pz_print_masks;

/* May write up to one block past the last board. */
typedef void pz_print_kernel(const pz_print_masks *masks, const pz_run *run, uint8_t *out);
pz_print_kernel pz_print_run_scalar, pz_print_run_avx2;
