/* The ranks of an MPI job as a worker pool. Rank 0 has the scheduler, and the others are slots in
 * it. */
#pragma once

#include "sched/mpi/channel.h"
#include "sched/pool.h"

typedef struct pz_ranks pz_ranks;

/* Every rank calls this first. Rank 0 gets the ranks, and the others get NULL. */
pz_ranks *pz_ranks_join(int *argc, char ***argv);

/* Rank 0: the pool, which lives as long as the ranks. Each rank runs `threads`, and the ranks of a
 * host share `memory`, or most of what the host has if that is 0. */
pz_pool *pz_ranks_pool(pz_ranks *ranks, uint32_t threads, uint64_t memory);

/* Every rank calls this last. On rank 0 it tells the others to quit; if one does not answer, it
 * aborts the job with the exit status `status`. */
void pz_ranks_leave(pz_ranks *ranks, int status);
