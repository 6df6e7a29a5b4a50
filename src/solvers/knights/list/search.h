/* The list solver: it advances a prefix from one run of boards to the next. */
#pragma once

#include "base/stop.h"
#include "solvers/knights/list/matching.h"
#include "solvers/knights/list/prefix.h"

typedef struct pz_capacity_entry pz_capacity_entry;

/* It points into itself, so it must not be moved. */
typedef struct {
    pz_prefix prefix;
    const pz_stop *stop;
    pz_matching *matching;
    pz_capacity_entry *cache;
} pz_search;

/* Starts before the first board. The search may be freed whether or not this succeeds. */
pz_status pz_search_init(pz_search *search, uint32_t m, uint32_t n, uint64_t k, const pz_stop *stop,
                         pz_error *error);
void pz_search_free(pz_search *search);

/* Advances, if necessary, until the prefix is complete and has a board left, or the list has ended
 * and it has no choices. Fails only with PZ_STOPPED. */
pz_status pz_search_advance(pz_search *search, pz_error *error);

/* Advances, and takes up to `max` boards of the run. */
pz_status pz_search_next(pz_search *search, uint64_t max, pz_run *run, pz_error *error);
