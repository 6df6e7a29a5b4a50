/* The processes that do a run's work: this one alone, or others besides. */
#ifndef PZ_SCHED_POOL_H
#define PZ_SCHED_POOL_H

#include "sched/scheduler.h"

typedef struct pz_crew pz_crew;
struct pz_crew {
    const pz_site *sites; /* this process first */
    size_t count;

    /* Start and end the serving of the other sites' seats. Both are NULL if there are none. The
     * scheduler is halted before `dismiss`, which is called only if `serve` succeeded. */
    pz_status (*serve)(pz_crew *crew, pz_scheduler *scheduler, pz_error *error);
    void (*dismiss)(pz_crew *crew);
};

#endif
