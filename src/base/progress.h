/* The progress of one long unit of work. One thread writes it and any may read it. A NULL
 * pz_progress is allowed, and is ignored. */
#pragma once

#include <math.h>
#include <stdatomic.h>

#include "base/clock.h"

/* Starts as {0}. */
typedef struct {
    _Atomic double began; /* by pz_clock_now; INFINITY while the work is being set up */
    _Atomic double done;  /* from 0 to 1 */
} pz_progress;

/* The time between these two calls is setup, which is left out of the measured rate. */
static inline void pz_progress_begin_setup(pz_progress *progress) {
    if (progress)
        atomic_store(&progress->began, INFINITY);
}

static inline void pz_progress_begin(pz_progress *progress) {
    if (progress)
        atomic_store(&progress->began, pz_clock_now());
}

static inline void pz_progress_advance(pz_progress *progress, double part) {
    if (progress)
        atomic_store(&progress->done, fmin(atomic_load(&progress->done) + part, 1));
}
