/* What `ingest` and `sweep` share. */
#ifndef PZ_CLI_INGEST_COMMON_H
#define PZ_CLI_INGEST_COMMON_H

#include "cli/command.h"
#include "ingest/ingest.h"

typedef struct {
    pz_listener listener;
    const pz_call *call;
    pz_intake intake;
} pz_intake_call;

/* Sets the intake up from --db, --dataset, --name, --replace and --dry-run. */
void pz_intake_call_begin(pz_intake_call *run, const pz_call *call);

/* Loads what was gathered, sums it up, and says what to type next. */
pz_status pz_intake_call_finish(pz_intake_call *run, pz_error *error);

#endif
