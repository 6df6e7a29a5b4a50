/* The reference knights counter: simple, slow, and with no method or code in common with the fast
 * one. */
#pragma once

#include "base/stop.h"
#include "solvers/knights/maximum.h"

/* Whether it would take at most a few seconds. */
bool pz_reference_count_reaches(pz_shape shape, uint64_t k);

/* The counts for 0 to k knights, into k + 1 initialised numbers, if the above holds. */
pz_status pz_reference_counts(pz_shape shape, uint32_t k, const pz_stop *stop, mpz_t *counts,
                              pz_error *error);
