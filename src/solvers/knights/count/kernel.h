/* The kernels that run a frontier's steps. */
#pragma once

#include "solvers/knights/count/frontier.h"

enum { PZ_LINE_TERMS = 16 }; /* a cache line, and the widest vector */

/* Polynomials modulo a prime below 2^31, lowest term first. A kernel rounds `terms` up to whole
 * lines, for which the stride leaves room. */
typedef struct {
    uint32_t *table;
    uint32_t *place; /* of each slot in the table */
    size_t stride;
    uint32_t terms, prime;
} pz_polynomials;

static inline uint32_t *pz_polynomial(const pz_polynomials *slots, uint32_t slot) {
    return slots->table + slots->place[slot] * slots->stride;
}

typedef void pz_steps_kernel(const pz_polynomials *slots, const pz_step *steps, size_t count);

pz_steps_kernel pz_run_steps_scalar, pz_run_steps_neon, pz_run_steps_avx2, pz_run_steps_avx512;
