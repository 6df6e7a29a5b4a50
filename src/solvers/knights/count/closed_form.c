#include "solvers/knights/count/closed_form.h"

#include <assert.h>

bool pz_closed_form_applies(pz_shape shape, uint64_t k) {
    const uint64_t maximum = pz_knights_maximum(shape.width, shape.length);
    return k <= 2 || shape.width == 1 || k > maximum ||
           (k == maximum && pz_maximum_ways_known(shape));
}

/* The two diagonals of every 2x3 or 3x2 rectangle are knight's moves. */
static uint64_t attacking_pairs(pz_shape shape) {
    const uint64_t m = shape.width, n = shape.length;
    return m < 2 ? 0 : 2 * ((m - 1) * (n - 2) + (m - 2) * (n - 1));
}

void pz_closed_form_count(pz_shape shape, uint64_t k, mpz_t count) {
    assert(pz_closed_form_applies(shape, k));
    if (k > pz_knights_maximum(shape.width, shape.length)) {
        mpz_set_ui(count, 0);
    } else if (k <= 2 || shape.width == 1) {
        mpz_bin_uiui(count, pz_shape_cells(shape), k);
        if (k == 2)
            mpz_sub_ui(count, count, attacking_pairs(shape));
    } else {
        pz_maximum_ways(shape, count);
    }
}

/* The mirror across an even side moves every cell, so no odd number of knights is its own image.
 * With two even sides the same holds for the half turn, and placements come in fours. */
static uint32_t symmetry_divisor(pz_shape shape, uint64_t k) {
    return k % 2 ? (2 - shape.width % 2) * (2 - shape.length % 2) : 1;
}

static const char *find_fault(pz_shape shape, uint64_t k, const mpz_t count, mpz_t scratch) {
    if (pz_closed_form_applies(shape, k)) {
        pz_closed_form_count(shape, k, scratch);
        return mpz_cmp(count, scratch) ? "differs from the closed form" : NULL;
    }
    if (!mpz_divisible_ui_p(count, symmetry_divisor(shape, k)))
        return "cannot be split into sets of mirror images";
    mpz_bin_uiui(scratch, (pz_shape_cells(shape) + 1) / 2, k);
    if (mpz_cmp(count, scratch) < 0)
        return "is less than the placements on one colour alone";
    mpz_bin_uiui(scratch, pz_shape_cells(shape), k);
    return mpz_cmp(count, scratch) > 0 ? "is more than the ways to choose that many cells" : NULL;
}

pz_status pz_closed_form_check(pz_shape shape, uint64_t k, const mpz_t count, pz_error *error) {
    mpz_t scratch;
    mpz_init(scratch);
    const char *fault = find_fault(shape, k, count, scratch);
    mpz_clear(scratch);
    return fault ? PZ_FAIL(error, PZ_DISAGREES, "the count %s", fault) : PZ_OK;
}
