#include "solvers/queens/array.h"

#include <stdlib.h>
#include <string.h>

pz_status pz_array_grow(void *pointer, size_t *capacity, size_t needed, size_t item_size,
                        pz_error *error) {
    const size_t count = needed + needed / 2 + 16;
    void *items;
    memcpy(&items, pointer, sizeof items);
    items = reallocarray(items, count, item_size);
    if (!items)
        return PZ_FAIL_ERRNO(error, PZ_FAILED, "cannot allocate %zu bytes for a queens count",
                             count * item_size);
    memcpy(pointer, &items, sizeof items);
    *capacity = count;
    return PZ_OK;
}
