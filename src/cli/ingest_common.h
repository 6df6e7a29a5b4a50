/* What `ingest` and `sweep` share. */
#ifndef PZ_CLI_INGEST_COMMON_H
#define PZ_CLI_INGEST_COMMON_H

#include "cli/command.h"
#include "ingest/ingest.h"

typedef struct {
    pz_logger logger;
    const pz_invocation *invocation;
    pz_ingest ingest;
} pz_ingest_run;

/* Sets the intake up from --db, --dataset, --name, --replace and --dry-run. */
void pz_ingest_run_begin(pz_ingest_run *run, const pz_invocation *invocation);

/* Loads what was gathered, sums it up, and says what to type next. */
pz_status pz_ingest_run_finish(pz_ingest_run *run, pz_error *error);

#endif
