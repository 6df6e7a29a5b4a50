/* The plain knights counter, which shares no idea and no code with the fast one. */
#pragma once

#include "base/stop.h"
#include "solvers/knights/maximum.h"

/* Whether it would take at most some seconds. */
bool pz_reference_count_reaches(pz_shape shape, uint64_t k);

/* The counts for 0 to k knights, into k + 1 initialised numbers, for a case that it reaches. */
pz_status pz_reference_counts(pz_shape shape, uint32_t k, const pz_stop *stop, mpz_t *counts,
                              pz_error *error);
