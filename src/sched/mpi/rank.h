/* The main loop of every MPI rank but rank 0: it runs the units it is sent, and opens no file. */
#pragma once

#include "sched/mpi/channel.h"

/* Returns when rank 0 says so. A signal that `caught` reports is passed on to rank 0, so that the
 * whole run stops cleanly whichever rank it was sent to. */
void pz_rank_run(pz_kind_finder *find, int (*caught)(void));
