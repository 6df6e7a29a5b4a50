/* How far one long piece of work has got, from 0 to 1. One thread sets it and any may read it. A
 * NULL pz_gauge shows nothing. */
#ifndef PZ_BASE_GAUGE_H
#define PZ_BASE_GAUGE_H

#include <stdatomic.h>

typedef struct {
    _Atomic double done;
} pz_gauge;

static inline void pz_gauge_set(pz_gauge *gauge, double done) {
    if (gauge)
        atomic_store(&gauge->done, done);
}

static inline double pz_gauge_read(const pz_gauge *gauge) {
    return atomic_load(&gauge->done);
}

#endif
