/* What `ingest` and `sweep` share. */
#pragma once

#include "cli/command.h"
#include "ingest/ingest.h"

/* Reads --db, --dataset, --name, --replace, --within-limits and --dry-run. */
pz_ingest pz_new_ingest(const pz_invocation *invocation);

/* Loads what was collected, prints the summary, and suggests the next command. */
pz_status pz_load_and_report(const pz_invocation *invocation, pz_ingest *ingest, pz_error *error);
