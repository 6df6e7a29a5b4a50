/* The worker pool: this process alone, or the ranks of an MPI job. */
#pragma once

#include "sched/scheduler.h"

typedef struct pz_pool pz_pool;
struct pz_pool {
    const pz_process *processes; /* this process first */
    size_t count;

    /* Start and stop serving the other processes' slots. Both are NULL if there are none. The
     * scheduler is halted before `stop_serving`, which is called only if `serve` succeeded. */
    pz_status (*serve)(pz_pool *pool, pz_scheduler *scheduler, pz_error *error);
    void (*stop_serving)(pz_pool *pool);
};
