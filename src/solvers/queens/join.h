/* Counting the pairs of a top half and a bottom half that share no diagonal. The tops are
 * the probes, and the bottoms the table. */
#pragma once

#include "solvers/queens/kernel.h"

/* Adds to `*pairs` the weighted number of pairs of a probe and a word of `table` that share no
 * bit. All words fit in `bits` bits. Spoils the table. */
pz_status pz_queens_join(pz_queens_tools *tools, uint32_t bits, pz_queens_probes probes,
                         pz_words *table, uint64_t *pairs, pz_error *error);
