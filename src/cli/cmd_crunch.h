/* What `puzzledb crunch` and `puzzledb-mpi` share. */
#ifndef PZ_CLI_CMD_CRUNCH_H
#define PZ_CLI_CMD_CRUNCH_H

#include "cli/command.h"
#include "sched/pool.h"

/* Leaves as they are the site's threads and memory if -j and --memory were not given. */
pz_status pz_call_site(const pz_call *call, pz_site *site, pz_error *error);

pz_status pz_call_crunch(pz_call *call, pz_crew *crew, pz_error *error);

#endif
