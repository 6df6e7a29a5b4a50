/* A cancellation flag. Any thread or signal handler may raise it, and long-running code
 * checks it at least every tenth of a second. A NULL pz_stop is never raised. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#include "base/error.h"

typedef struct {
    atomic_bool raised;
} pz_stop;

static inline void pz_stop_raise(pz_stop *stop) {
    atomic_store(&stop->raised, true);
}

static inline bool pz_stop_raised(const pz_stop *stop) {
    return stop && atomic_load_explicit(&stop->raised, memory_order_relaxed);
}

static inline pz_status pz_stop_check(const pz_stop *stop, pz_error *error) {
    return pz_stop_raised(stop) ? PZ_FAIL(error, PZ_STOPPED, "stopped") : PZ_OK;
}
