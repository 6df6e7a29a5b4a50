/* The summary that `ingest` and `sweep` print. */
#ifndef PZ_CLI_INGEST_SUMMARY_H
#define PZ_CLI_INGEST_SUMMARY_H

#include "cli/command.h"
#include "ingest/ingest.h"

/* Reports what was read, what was skipped or looks wrong, and what was stored. */
void pz_print_ingest_summary(const pz_invocation *invocation, const pz_ingest *ingest);

#endif
