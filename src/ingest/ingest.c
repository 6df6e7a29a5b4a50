/* What the steps of an intake share, and the intake of a selector. */
#include "ingest/ingest.h"

#include <stdarg.h>
#include <stdlib.h>

#include "ingest/names.h"

enum { MAX_SKIPPED_NAMES = 5 };

void pz_ingest_log(const pz_ingest *ingest, pz_log_level level, const char *format, ...) {
    char line[2 * sizeof(pz_error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    ingest->options.logger->write_line(ingest->options.logger, level, line);
}

void pz_ingest_skip(pz_ingest *ingest, pz_skip_reason reason, const char *name) {
    pz_skipped *skipped = &ingest->skipped[reason];
    if (++skipped->count <= MAX_SKIPPED_NAMES)
        pz_buffer_printf(&skipped->names, "%s%s", skipped->count > 1 ? ", " : "", name);
    else if (skipped->count == MAX_SKIPPED_NAMES + 1)
        pz_buffer_puts(&skipped->names, ", ...");
}

pz_status pz_ingest_tolerate(pz_ingest *ingest, pz_status status, const pz_error *error) {
    if (status != PZ_BAD_INPUT || !ingest->options.keep_going || ingest->stage.overflowed)
        return status;
    pz_ingest_log(ingest, PZ_LOG_WARNING, "refused %s", error->message);
    ingest->refused++;
    return PZ_OK;
}

pz_status pz_ingest_select(pz_ingest *ingest, const pz_selector *selector, pz_error *error) {
    pz_staged *staged;
    PZ_TRY(pz_check_given_names(&ingest->options, error));
    PZ_TRY(pz_stage_selector(&ingest->stage, selector, &staged, error));
    char *name = pz_name_of_selector(selector);
    pz_name_input(&ingest->options, &staged->input, "sweeps", name, NULL);
    free(name);
    return PZ_OK;
}

void pz_ingest_free(pz_ingest *ingest) {
    pz_stage_free(&ingest->stage);
    for (size_t i = 0; i < ingest->database_count; i++)
        pz_store_close(ingest->databases[i]);
    free(ingest->databases);
    for (size_t i = 0; i < PZ_SKIP_REASONS; i++)
        pz_buffer_free(&ingest->skipped[i].names);
    pz_buffer_free(&ingest->notices);
}
