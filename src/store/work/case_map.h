/* A hash table from cases to row ids. It keeps 32 bits of each case's hash and not the case, so a
 * lookup gives candidates, which the caller compares. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Starts as {0}. */
typedef struct {
    struct pz_case_slot *slots;
    size_t count, capacity;
} pz_case_map;

void pz_case_map_add(pz_case_map *map, uint32_t hash, int64_t id);

/* The next id that was added with this hash, or 0. `*probes` starts at 0. */
int64_t pz_case_map_next(const pz_case_map *map, uint32_t hash, size_t *probes);

void pz_case_map_free(pz_case_map *map);
