/* How far one long piece of work has got. One thread moves it and any may read it. A NULL pz_gauge
 * shows nothing. */
#ifndef PZ_BASE_PROGRESS_H
#define PZ_BASE_PROGRESS_H

#include <math.h>
#include <stdatomic.h>

#include "base/clock.h"

/* Starts as {0}. */
typedef struct {
    _Atomic double began; /* by pz_clock_now; INFINITY while the work is being set up */
    _Atomic double done;  /* from 0 to 1 */
} pz_gauge;

/* What comes between these two says nothing of the work's pace, and is left out of it. */
static inline void pz_gauge_hold(pz_gauge *gauge) {
    if (gauge)
        atomic_store(&gauge->began, INFINITY);
}

static inline void pz_gauge_begin(pz_gauge *gauge) {
    if (gauge)
        atomic_store(&gauge->began, pz_clock_now());
}

static inline void pz_gauge_advance(pz_gauge *gauge, double part) {
    if (gauge)
        atomic_store(&gauge->done, fmin(atomic_load(&gauge->done) + part, 1));
}

#endif
