/* The counts that have a closed form, and the identities that every count satisfies. */
#pragma once

#include "base/error.h"
#include "solvers/knights/maximum.h"

/* True for up to two knights, for a single row, above the maximum, and nearly always at it. */
bool pz_closed_form_applies(pz_shape shape, uint64_t k);
void pz_closed_form_count(pz_shape shape, uint64_t k, mpz_t count);

/* PZ_DISAGREES, with the reason, if `count` cannot be the count. The case is within the limits. */
pz_status pz_closed_form_check(pz_shape shape, uint64_t k, const mpz_t count, pz_error *error);
