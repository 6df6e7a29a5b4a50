/* Arrays of GMP integers. */
#pragma once

#include <gmp.h>
#include <stdlib.h>

#include "base/error.h"

/* They start as zero. On failure `*numbers` is NULL. */
static inline pz_status pz_numbers_new(mpz_t **numbers, size_t count, pz_error *error) {
    *numbers = calloc(count, sizeof **numbers);
    if (!*numbers)
        return PZ_FAIL(error, PZ_FAILED, "out of memory");
    for (size_t i = 0; i < count; i++)
        mpz_init((*numbers)[i]);
    return PZ_OK;
}

/* NULL is allowed. */
static inline void pz_numbers_free(mpz_t *numbers, size_t count) {
    for (size_t i = 0; numbers && i < count; i++)
        mpz_clear(numbers[i]);
    free(numbers);
}
