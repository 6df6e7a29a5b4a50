/* Growable arrays whose allocation failures are reported, as a solver's must be. */
#pragma once

#include <stddef.h>

#include "base/error.h"

/* Starts as {0}, and is released with free(at). */
#define PZ_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *at; /* NOLINT(bugprone-macro-parentheses) */                                         \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `needed` items in all, and keeps the contents. */
#define PZ_ARRAY_RESERVE(array, needed, error)                                                     \
    ((needed) < (array)->capacity                                                                  \
         ? PZ_OK                                                                                   \
         : pz_array_grow(&(array)->at, &(array)->capacity, needed, sizeof *(array)->at, error))

/* `pointer` is the address of the array's pointer. */
pz_status pz_array_grow(void *pointer, size_t *capacity, size_t needed, size_t item_size,
                        pz_error *error);
