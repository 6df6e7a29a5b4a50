#include "cli/ingest_common.h"

#include <stdlib.h>

#include "base/escape.h"
#include "base/memory.h"

static void hear(const pz_listener *listener, pz_tone tone, const char *line) {
    if (tone == PZ_SAY_NOTE)
        pz_call_note(((const pz_intake_call *)listener)->call, "%s", line);
    else
        pz_warn("%s", line);
}

void pz_intake_call_begin(pz_intake_call *run, const pz_call *call) {
    const pz_store_mode mode = pz_call_flag(call, "dry-run") ? PZ_STORE_REHEARSE : PZ_STORE_CREATE;
    *run = (pz_intake_call){.listener = {hear}, .call = call};
    run->intake.options = (pz_intake_options){
        .store = {.path = call->database, .mode = mode, .quiet = call->quiet},
        .dataset = pz_call_text(call, "dataset"),
        .name = pz_call_text(call, "name"),
        .replace = pz_call_flag(call, "replace"),
        .listener = &run->listener,
    };
}

static void suggest_query(const pz_call *call, const pz_input *input) {
    char *target = pz_format("%s/%s", input->dataset, input->name);
    pz_buffer word = {0};
    pz_escape_shell(&word, target);
    pz_call_next(call, "query %s --format table", pz_buffer_text(&word));
    pz_buffer_free(&word);
    free(target);
}

static void suggest_next(const pz_call *call, const pz_intake *intake) {
    if (intake->options.store.mode == PZ_STORE_REHEARSE)
        pz_call_note(call, "This was a dry run; leave out --dry-run to store it.");
    else if (intake->work_is_pending && (!intake->has_forecast || intake->forecast.cases > 0))
        pz_call_next(call, "crunch");
    else if (intake->stage.count == 1 && intake->mismatches == 0 && intake->forecast.cases == 0)
        suggest_query(call, &intake->stage.items[0].input);
    else
        pz_call_next(call, "status");
}

pz_status pz_intake_call_finish(pz_intake_call *run, pz_error *error) {
    PZ_TRY(pz_intake_load(&run->intake, error));
    pz_intake_describe(&run->intake);
    pz_intake_conclude(&run->intake);
    suggest_next(run->call, &run->intake);
    return PZ_OK;
}
