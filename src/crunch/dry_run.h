/* `crunch --dry-run`: the forecast of a run, with its larger jobs one by one. */
#pragma once

#include <stdio.h>

#include "crunch/crunch.h"

/* Changes nothing, and needs no lock: a cruncher may be running. */
pz_status pz_crunch_dry_run(pz_store *store, const pz_crunch_options *options, FILE *out,
                            pz_error *error);
