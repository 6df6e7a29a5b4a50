/* The counts of boards of any size, for small K, from those of small boards. */
#pragma once

#include "solvers/knights/count/board_family.h"

/* For a strip or a plane. */
typedef struct {
    uint32_t reach;
    uint32_t width; /* of a strip; 0 for a plane */
    uint32_t side;  /* the longest that is kept */
    mpz_t *logs;    /* of each kept board, for K from 0 to `reach` */
    size_t log_count;

    /* The board last asked about, since cases come in runs of one board. */
    pz_shape shape;
    uint32_t known; /* counts, from K = 0 */
    mpz_t log[PZ_STRIP_REACH + 1], counts[PZ_STRIP_REACH + 1];
} pz_extrapolation;

/* `counts` are those of the census's passes, in order. On failure there is nothing to clear. */
pz_status pz_extrapolation_init(pz_extrapolation *self, const pz_board_family *family,
                                mpz_t *counts, pz_error *error);
void pz_extrapolation_clear(pz_extrapolation *self);

/* For a case that the census answers. Valid until the next call. */
mpz_srcptr pz_extrapolate(pz_extrapolation *self, pz_shape shape, uint32_t k);
