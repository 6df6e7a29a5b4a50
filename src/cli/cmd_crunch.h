/* What `puzzledb crunch` and `puzzledb-mpi` share. */
#pragma once

#include "cli/command.h"
#include "sched/pool.h"

/* Sets the threads and memory, if -j and --memory were given. */
pz_status pz_invocation_process(const pz_invocation *invocation, pz_process *process,
                                pz_error *error);

pz_status pz_invocation_crunch(pz_invocation *invocation, pz_pool *pool, pz_error *error);
