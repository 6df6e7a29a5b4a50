/* Unranking: skipping to a later board without listing those in between. */
#pragma once

#include "solvers/knights/list/search.h"

/* Fails with PZ_BAD_INPUT, naming the limit, if that many boards take too long to skip. */
pz_status pz_unrank_validate(uint32_t m, uint32_t n, uint64_t k, uint64_t boards, pz_error *error);

/* Ends at the end of the list, if that comes first. */
pz_status pz_unrank(pz_search *search, uint64_t boards, pz_error *error);
