/* The workers, wherever they are, and the memory that their work takes.
 *
 * Each worker has a seat. Seats belong to a site, which is a process and holds one copy of a job's
 * tables; sites belong to a host, which has the memory. A thread and an MPI rank differ in nothing
 * else. */
#ifndef PZ_SCHED_SLOTS_H
#define PZ_SCHED_SLOTS_H

#include "sched/task.h"

typedef struct {
    uint32_t threads;
    uint32_t host;   /* the first site on the same machine, which may be this one */
    uint64_t memory; /* for the whole host; read from that first site */
} pz_site;

typedef struct {
    uint64_t memory, used;
} pz_host;

typedef struct pz_seat {
    pz_host *host;
    struct pz_seat *site, *site_end; /* the seats of its site */
    pz_task *task;                   /* whose tables it holds, or NULL */
    pz_assignment *assignment;
} pz_seat;

typedef struct {
    pz_seat *seats; /* site by site */
    size_t count;
    pz_host *hosts;
    uint64_t most_memory; /* of any host */
} pz_roster;

pz_roster pz_roster_new(const pz_site *sites, size_t count);
void pz_roster_free(pz_roster *roster);

/* Fails, with the amount that it needs, if a job fits on no host. */
pz_status pz_roster_admit(const pz_roster *roster, const pz_job_shape *shape, pz_error *error);

/* The cheapest task that an empty seat should work on now, or NULL. None beyond `horizon`. */
pz_task *pz_roster_choose(const pz_roster *roster, const pz_seat *seat, pz_task *tasks,
                          double horizon);

/* A seat is charged for a task's tables and one unit from the time it takes the task until it
 * leaves it, however many units it runs in between. */
void pz_seat_take(pz_seat *seat, pz_task *task);
void pz_seat_leave(pz_seat *seat);

#endif
