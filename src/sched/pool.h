/* The processes that do a run's work: this one alone, or others besides. */
#ifndef PZ_SCHED_POOL_H
#define PZ_SCHED_POOL_H

#include "sched/scheduler.h"

typedef struct pz_pool pz_pool;
struct pz_pool {
    const pz_process *processes; /* this process first */
    size_t count;

    /* Start and end the serving of the other sites' seats. Both are NULL if there are none. The
     * scheduler is halted before `stop_serving`, which is called only if `serve` succeeded. */
    pz_status (*serve)(pz_pool *pool, pz_scheduler *scheduler, pz_error *error);
    void (*stop_serving)(pz_pool *pool);
};

#endif
