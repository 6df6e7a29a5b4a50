/* Counting the pairs of a top half and a bottom half that share no diagonal. */
#ifndef PZ_CORE_QUEENS_JOIN_H
#define PZ_CORE_QUEENS_JOIN_H

#include "base/stop.h"
#include "core/queens/kernel.h"

typedef struct {
    const pz_queens_kernel *kernel;
    uint32_t bits; /* that a word may use */
    const pz_stop *stop;
    pz_words scratch; /* starts as {0}, and the caller frees it */
} pz_queens_joiner;

/* Adds to `*pairs` the weighted number of pairs of a probe and a word of `table` that share no
 * bit. Reorders the table. */
pz_status pz_queens_join(pz_queens_joiner *joiner, pz_queens_probes probes, pz_words *table,
                         uint64_t *pairs, pz_error *error);

#endif
