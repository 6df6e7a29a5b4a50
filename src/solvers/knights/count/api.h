/* The limits of counting, and counts as text. */
#pragma once

#include "base/error.h"
#include "solvers/knights/maximum.h"

/* Fails with PZ_BAD_INPUT, naming the limit. */
pz_status pz_count_validate(uint32_t m, uint32_t n, uint64_t k, pz_error *error);

/* The caller frees `*text`. */
pz_status pz_count_text(const mpz_t count, char **text, pz_error *error);
