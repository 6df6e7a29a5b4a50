/* What ends a run early: INT, TERM, USR1 or its deadline. Each raises the one stop of the process,
 * so that whatever is waiting or working at that moment ends too. */
#pragma once

#include "base/stop.h"

/* Also ignores SIGPIPE, so that a closed log does not end the run. */
const pz_stop *pz_signals_watch(void);

/* `moment` is in seconds since 1970. The time that the machine is suspended counts. */
pz_status pz_signals_stop_at(double moment, pz_error *error);

/* The first of the three signals to have come, or 0. */
int pz_signals_caught(void);
const char *pz_signals_caught_name(void); /* "SIGINT" */
