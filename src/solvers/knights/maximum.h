/* The most knights that a board holds, and the ways to place that many. */
#pragma once

#include <gmp.h>
#include <stdbool.h>

#include <puzzledb/knights.h>

/* A board up to transposition, which changes no count. */
typedef struct {
    uint32_t width, length; /* width <= length */
} pz_shape;

static inline pz_shape pz_shape_of(uint32_t m, uint32_t n) {
    return m < n ? (pz_shape){m, n} : (pz_shape){n, m};
}

static inline uint64_t pz_shape_cells(pz_shape shape) {
    return (uint64_t)shape.width * shape.length;
}

/* False only for the few small boards that follow no rule: 3x3 to 3x6, and 4x4. */
bool pz_maximum_ways_known(pz_shape shape);
void pz_maximum_ways(pz_shape shape, mpz_t ways);
