/* Open addressing with linear probing. The capacity is a power of two. */
#include "store/work/case_map.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"

struct __attribute__((packed)) pz_case_slot {
    uint32_t hash;
    int64_t id; /* 0 in an empty slot */
};

static void insert(pz_case_map *map, struct pz_case_slot slot) {
    size_t at = slot.hash & (map->capacity - 1);
    while (map->slots[at].id)
        at = (at + 1) & (map->capacity - 1);
    map->slots[at] = slot;
    map->count++;
}

static void grow(pz_case_map *map) {
    pz_case_map larger = {.capacity = map->capacity ? 2 * map->capacity : 1024};
    larger.slots = pz_xcalloc(larger.capacity, sizeof *larger.slots);
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].id)
            insert(&larger, map->slots[i]);
    free(map->slots);
    *map = larger;
}

void pz_case_map_add(pz_case_map *map, uint32_t hash, int64_t id) {
    assert(id != 0);
    if (4 * map->count >= 3 * map->capacity)
        grow(map);
    insert(map, (struct pz_case_slot){hash, id});
}

int64_t pz_case_map_next(const pz_case_map *map, uint32_t hash, size_t *probes) {
    while (map->count > 0) {
        const struct pz_case_slot *slot = &map->slots[(hash + (*probes)++) & (map->capacity - 1)];
        if (!slot->id || slot->hash == hash)
            return slot->id;
    }
    return 0;
}

void pz_case_map_free(pz_case_map *map) {
    free(map->slots);
    *map = (pz_case_map){0};
}
