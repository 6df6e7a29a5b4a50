/* What the steps of an intake share, and the intake of a selector. */
#include "ingest/ingest.h"

#include <stdarg.h>
#include <stdlib.h>

#include "ingest/names.h"

enum { MOST_SKIPPED_NAMES = 5 };

void pz_intake_say(const pz_intake *intake, pz_tone tone, const char *format, ...) {
    char line[2 * sizeof(pz_error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    intake->options.listener->hear(intake->options.listener, tone, line);
}

void pz_intake_skip(pz_intake *intake, pz_skip_reason reason, const char *name) {
    pz_skipped *skipped = &intake->skipped[reason];
    if (++skipped->count <= MOST_SKIPPED_NAMES)
        pz_buffer_printf(&skipped->names, "%s%s", skipped->count > 1 ? ", " : "", name);
    else if (skipped->count == MOST_SKIPPED_NAMES + 1)
        pz_buffer_puts(&skipped->names, ", ...");
}

pz_status pz_intake_bear(pz_intake *intake, pz_status status, const pz_error *error) {
    if (status != PZ_BAD_INPUT || !intake->options.keep_going || intake->stage.overflowed)
        return status;
    pz_intake_say(intake, PZ_SAY_WARNING, "refused %s", error->message);
    intake->refused++;
    return PZ_OK;
}

pz_status pz_intake_select(pz_intake *intake, const pz_selector *selector, pz_error *error) {
    pz_staged *staged;
    PZ_TRY(pz_check_given_names(&intake->options, error));
    PZ_TRY(pz_stage_selector(&intake->stage, selector, &staged, error));
    char *name = pz_name_of_selector(selector);
    pz_name_input(&intake->options, &staged->input, "sweeps", name, NULL);
    free(name);
    return PZ_OK;
}

void pz_intake_free(pz_intake *intake) {
    pz_stage_free(&intake->stage);
    for (size_t i = 0; i < intake->database_count; i++)
        pz_store_close(intake->databases[i]);
    free(intake->databases);
    for (size_t i = 0; i < PZ_SKIP_REASONS; i++)
        pz_buffer_free(&intake->skipped[i].names);
    pz_buffer_free(&intake->notices);
}
