#include "cli/ingest_common.h"

#include <stdlib.h>

#include "base/escape.h"
#include "base/memory.h"

static void write_line(const pz_logger *logger, pz_log_level level, const char *line) {
    if (level == PZ_LOG_NOTE)
        pz_invocation_note(((const pz_ingest_run *)logger)->invocation, "%s", line);
    else
        pz_warn("%s", line);
}

void pz_ingest_run_begin(pz_ingest_run *run, const pz_invocation *invocation) {
    const pz_store_mode mode =
        pz_invocation_flag(invocation, "dry-run") ? PZ_STORE_DRY_RUN : PZ_STORE_CREATE;
    *run = (pz_ingest_run){.logger = {write_line}, .invocation = invocation};
    run->ingest.options = (pz_ingest_options){
        .store = {.path = invocation->database, .mode = mode, .quiet = invocation->quiet},
        .dataset = pz_invocation_text(invocation, "dataset"),
        .name = pz_invocation_text(invocation, "name"),
        .replace = pz_invocation_flag(invocation, "replace"),
        .logger = &run->logger,
    };
}

static void suggest_query(const pz_invocation *invocation, const pz_input *input) {
    char *target = pz_xasprintf("%s/%s", input->dataset, input->name);
    pz_buffer word = {0};
    pz_escape_shell(&word, target);
    pz_suggest_next_command(invocation, "query %s --format table", pz_buffer_text(&word));
    pz_buffer_free(&word);
    free(target);
}

static void suggest_next(const pz_invocation *invocation, const pz_ingest *ingest) {
    if (ingest->options.store.mode == PZ_STORE_DRY_RUN)
        pz_invocation_note(invocation, "This was a dry run; leave out --dry-run to store it.");
    else if (ingest->work_is_pending && (!ingest->has_forecast || ingest->forecast.cases > 0))
        pz_suggest_next_command(invocation, "crunch");
    else if (ingest->stage.count == 1 && ingest->mismatches == 0 && ingest->forecast.cases == 0)
        suggest_query(invocation, &ingest->stage.items[0].input);
    else
        pz_suggest_next_command(invocation, "status");
}

pz_status pz_ingest_run_finish(pz_ingest_run *run, pz_error *error) {
    PZ_TRY(pz_ingest_load(&run->ingest, error));
    pz_ingest_describe(&run->ingest);
    pz_ingest_conclude(&run->ingest);
    suggest_next(run->invocation, &run->ingest);
    return PZ_OK;
}
