/* A knight changes colour with every move, so all the cells of one colour make a placement, and
 * from three rows on no placement is larger. Thinner boards fall apart: one row into single cells,
 * two rows into four paths. */
#include "solvers/knights/maximum.h"

#include <assert.h>

uint64_t pz_knights_maximum(uint32_t m, uint32_t n) {
    const pz_shape shape = pz_shape_of(m, n);
    const uint64_t length = shape.length;
    if (shape.width == 1)
        return length;
    if (shape.width == 2)
        return 4 * (length / 4) + 2 * (length % 4 < 2 ? length % 4 : 2);
    return (pz_shape_cells(shape) + 1) / 2;
}

bool pz_maximum_ways_known(pz_shape shape) {
    return !(shape.width == 3 && shape.length < 7) && !(shape.width == 4 && shape.length < 5);
}

/* A full path of even length may change from its odd cells to its even ones at any one place. */
static uint32_t fullest_paths(uint32_t cells) {
    return cells % 2 ? 1 : cells / 2 + 1;
}

void pz_maximum_ways(pz_shape shape, mpz_t ways) {
    assert(pz_maximum_ways_known(shape));
    if (shape.width < 2) {
        mpz_set_ui(ways, 1);
    } else if (shape.width == 2) {
        mpz_set_ui(ways, fullest_paths(shape.length / 2));
        mpz_mul_ui(ways, ways, fullest_paths(shape.length - shape.length / 2));
        mpz_mul(ways, ways, ways);
    } else if (shape.width == 4) {
        mpz_set_ui(ways, 3); /* either colour, or both outer rows */
    } else {
        mpz_set_ui(ways, pz_shape_cells(shape) % 2 ? 1 : 2);
    }
}
