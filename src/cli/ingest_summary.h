/* The summary that `ingest` and `sweep` print. */
#pragma once

#include "cli/command.h"
#include "ingest/ingest.h"

/* Reports what was read, what was skipped or looks wrong, and what was stored. */
void pz_print_ingest_summary(const pz_invocation *invocation, const pz_ingest *ingest);
