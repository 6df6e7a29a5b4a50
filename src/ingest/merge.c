/* First their inputs and the questions of their results are loaded, as any ingest would. Then each
 * result is audited, held against ours, and adopted. */
#include "ingest/merge.h"

#include "store/adopt.h"
#include "store/chunks.h"
#include "store/records.h"
#include "store/scan.h"
#include "text/escape.h"
#include "text/outfile.h"

typedef struct {
    const pz_merge_options *options;
    pz_merge_summary *summary;
    pz_loader *loader;
    pz_adoption adoption;
    pz_stored_chunks their_chunks;
} merge;

/* A digest of 0 marks what is left of a sweep after a drop. */
static bool adds_nothing(const pz_input *theirs, const pz_input *ours) {
    if (theirs->digest == 0 && ours->is_sweep)
        return true;
    return theirs->digest == ours->digest &&
           (theirs->answer_digest == 0 || theirs->answer_digest == ours->answer_digest);
}

static bool only_adds(const pz_input *theirs, const pz_input *ours) {
    return ours->digest == 0 || (theirs->digest == ours->digest && ours->answer_digest == 0);
}

static pz_status merge_input(merge *work, const pz_input *theirs, pz_error *error) {
    pz_input ours = {0}, copy = *theirs;
    if (work->options->dataset)
        copy.dataset = (char *)work->options->dataset;
    pz_status status;
    PZ_TRY_OUT(pz_store_find_input(work->adoption.into, copy.dataset, copy.name, &ours, error));
    if (ours.id && adds_nothing(theirs, &ours))
        goto out;
    if (ours.id && !only_adds(theirs, &ours) && !work->options->replace)
        PZ_TRY_OUT(PZ_FAIL(error, PZ_BAD_INPUT,
                           "%s: its input %s/%s differs from ours; give another --dataset, or "
                           "--replace",
                           pz_store_path(work->adoption.from), copy.dataset, copy.name));
    if (ours.id)
        PZ_TRY_OUT(pz_loader_forget(work->loader, ours.id, error));
    PZ_TRY_OUT(pz_loader_begin(work->loader, &copy, error));
    PZ_TRY_OUT(pz_store_copy_input_cases(work->adoption.from, theirs->id, work->loader, error));
    work->summary->inputs++;
out:
    pz_input_free(&ours);
    return status;
}

static pz_status merge_inputs(merge *work, pz_error *error) {
    pz_inputs inputs = {0};
    pz_status status = pz_store_list_inputs(work->adoption.from, NULL, &inputs, error);
    for (size_t i = 0; i < inputs.count && status == PZ_OK; i++)
        status = merge_input(work, &inputs.items[i], error);
    pz_inputs_free(&inputs);
    return status;
}

static pz_status refuse_damage(const merge *work, const pz_record *theirs, pz_error *error) {
    pz_buffer name = {0};
    pz_record_describe(theirs, &name);
    pz_error_prefix(error, "%s has a damaged result, so 'verify' it first: %s",
                    pz_store_path(work->adoption.from), pz_buffer_text(&name));
    pz_buffer_free(&name);
    return PZ_BAD_INPUT;
}

static pz_status load_question(void *context, pz_scanned *scanned, pz_error *error) {
    merge *work = context;
    const pz_record *theirs = &scanned->record;
    const pz_status audited = pz_scanned_audit(scanned, &work->their_chunks.source, error);
    if (audited == PZ_DISAGREES)
        return refuse_damage(work, theirs, error);
    PZ_TRY(audited);
    const uint32_t wants = pz_result_wants(&theirs->result);
    int64_t id;
    return wants ? pz_loader_add_case(work->loader, &theirs->question, wants, &id, error) : PZ_OK;
}

static void tell_disagreement(merge *work, const pz_record *ours, const char *difference) {
    pz_buffer line = {0}, shown = {0};
    pz_record_describe(ours, &line);
    pz_buffer_printf(&line, ": %s; ours is kept", difference);
    pz_escape_terminal(&shown, pz_buffer_bytes(&line));
    fprintf(work->options->log, "%s\n", pz_buffer_text(&shown));
    pz_buffer_free(&shown);
    pz_buffer_free(&line);
    work->summary->disagreements++;
}

static bool knows_more(const pz_result *theirs, const pz_result *ours) {
    return (pz_result_wants(theirs) & ~pz_result_wants(ours)) || (theirs->listed && !ours->listed);
}

static pz_status adopt_result(void *context, pz_scanned *scanned, pz_error *error) {
    merge *work = context;
    pz_record *theirs = &scanned->record;
    if (pz_result_extent(&theirs->result) == 0)
        return PZ_OK;
    pz_record ours = {.question = theirs->question};
    pz_status status;
    PZ_TRY_OUT(pz_store_find_record(work->adoption.into, &ours, error));
    if (pz_result_compare(&ours.result, &theirs->result, pz_store_path(work->adoption.from),
                          error) != PZ_OK) {
        tell_disagreement(work, &ours, error->message);
    } else if (knows_more(&theirs->result, &ours.result)) {
        status = pz_adoption_take(&work->adoption, &ours, theirs, error);
        work->summary->new_results++;
    }
out:
    pz_result_free(&ours.result);
    return status;
}

static pz_status merge_all(merge *work, pz_error *error) {
    pz_store *from = work->adoption.from;
    PZ_TRY(merge_inputs(work, error));
    PZ_TRY(pz_store_scan_cases(from, load_question, work, error));
    uint64_t new_cases;
    PZ_TRY(pz_loader_finish(work->loader, &new_cases, error));
    work->summary->new_cases += new_cases;
    PZ_TRY(pz_store_scan_cases(from, adopt_result, work, error));
    return pz_adoption_finish(&work->adoption, error);
}

pz_status pz_merge(pz_store *into, pz_store *from, const pz_merge_options *options,
                   pz_merge_summary *summary, pz_error *error) {
    if (pz_same_file(pz_store_path(into), pz_store_path(from)))
        return PZ_FAIL(error, PZ_BAD_INPUT, "'%s' is this database itself; --db names another",
                       pz_store_path(from));
    PZ_TRY(pz_store_begin_read(from, error));
    merge work = {options, summary, pz_loader_new(into),
                  (pz_adoption){into, from, .unfinished = pz_records_empty()},
                  pz_stored_chunks_of(from)};
    const pz_status status = pz_store_end(from, merge_all(&work, error), error);
    pz_stored_chunks_free(&work.their_chunks);
    pz_adoption_free(&work.adoption);
    pz_loader_free(work.loader);
    return status;
}
