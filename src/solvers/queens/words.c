#include "solvers/queens/words.h"

#include <stdlib.h>

pz_status pz_words_grow(pz_words *words, size_t capacity, pz_error *error) {
    uint64_t *grown = reallocarray(words->at, capacity, sizeof *grown);
    if (!grown)
        return PZ_FAIL_ERRNO(error, PZ_FAILED, "cannot allocate a list of %zu placements",
                             capacity);
    words->at = grown;
    words->capacity = capacity;
    return PZ_OK;
}
