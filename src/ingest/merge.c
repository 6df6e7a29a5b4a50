/* First their inputs and the cases that have results are loaded, as any ingest would. Then each
 * result is verified, compared with ours, and copied. Last come the saved units of their unfinished
 * jobs. */
#include "ingest/merge.h"

#include <stdlib.h>

#include "base/escape.h"
#include "base/memory.h"
#include "store/tables/checks.h"
#include "store/tables/chunks.h"
#include "store/tables/queue.h"
#include "store/tables/records.h"
#include "store/tables/scan.h"
#include "store/work/merge_units.h"

typedef struct {
    const pz_merge_options *options;
    pz_merge_summary *summary;
    pz_loader *loader;
    pz_merger merger;
    pz_stored_chunks their_chunks;
} merge;

static pz_status add_input(merge *work, const pz_input *theirs, pz_input *copy, pz_error *error) {
    work->summary->inputs++;
    PZ_TRY(pz_loader_begin(work->loader, copy, error));
    return pz_merger_copy_input(&work->merger, theirs, work->loader, error);
}

static pz_status join_sweeps(merge *work, const pz_input *theirs, const pz_input *ours,
                             pz_error *error) {
    bool grew;
    PZ_TRY(pz_merger_fill_input(&work->merger, theirs, ours, work->loader, &grew, error));
    work->summary->inputs += grew;
    return PZ_OK;
}

/* `ours` may have come in with this command, from another file or, under --dataset, from another
 * dataset of theirs. --replace would then lose one of the two. */
static pz_status refuse_input(const merge *work, const pz_input *theirs, const pz_input *ours,
                              pz_error *error) {
    const char *path = pz_store_path(work->merger.from);
    if (ours->id > work->options->last_input)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "%s: its input %s/%s differs from another that this command loads, but both "
                       "would be %s/%s; %s",
                       path, theirs->dataset, theirs->name, ours->dataset, ours->name,
                       work->options->dataset
                           ? "leave out --dataset"
                           : "ingest the files separately, each with its own --dataset");
    return PZ_FAIL(error, PZ_BAD_INPUT,
                   "%s: its input %s/%s has other %s than %s/%s in %s; keep both with another "
                   "--dataset, or use --replace",
                   path, theirs->dataset, theirs->name,
                   pz_inputs_same_cases(theirs, ours) ? "expected answers" : "cases", ours->dataset,
                   ours->name, pz_store_path(work->merger.into));
}

/* Expected answers may join an input that has none, and stay if theirs has none. Of two sweeps that
 * differ in that, the one that stays must have all the cases. */
static pz_status merge_same_name(merge *work, const pz_input *theirs, const pz_input *ours,
                                 pz_input *copy, pz_error *error) {
    const bool same = pz_inputs_same_cases(theirs, ours);
    if (same && theirs->answer_digest == ours->answer_digest)
        return ours->is_sweep ? join_sweeps(work, theirs, ours, error) : PZ_OK;
    if (same && theirs->answer_digest == 0 && theirs->cases <= ours->cases)
        return PZ_OK;
    const bool only_adds = same && ours->answer_digest == 0 && theirs->cases >= ours->cases;
    if (!only_adds && !work->options->replace)
        return refuse_input(work, theirs, ours, error);
    PZ_TRY(pz_loader_remove_input(work->loader, ours->id, error));
    return add_input(work, theirs, copy, error);
}

static pz_status merge_input(merge *work, const pz_input *theirs, pz_error *error) {
    PZ_AUTO(pz_input) ours = {0};
    pz_input copy = *theirs;
    if (work->options->dataset)
        copy.dataset = (char *)work->options->dataset;
    PZ_TRY(pz_store_find_input(work->merger.into, copy.dataset, copy.name, &ours, error));
    return ours.id ? merge_same_name(work, theirs, &ours, &copy, error)
                   : add_input(work, theirs, &copy, error);
}

static pz_status refuse_damage(const merge *work, const pz_record *theirs, pz_error *error) {
    PZ_AUTO(pz_buffer) name = {0};
    pz_record_describe(theirs, &name);
    pz_error_prefix(error, "%s has a damaged result, so 'verify' it first: %s",
                    pz_store_path(work->merger.from), pz_buffer_text(&name));
    return PZ_BAD_INPUT;
}

static pz_status load_case(void *context, pz_scanned *scanned, pz_error *error) {
    merge *work = context;
    const pz_record *theirs = &scanned->record;
    const pz_status verified = pz_scanned_verify(scanned, &work->their_chunks.source, error);
    if (verified == PZ_DAMAGED)
        return refuse_damage(work, theirs, error);
    PZ_TRY(verified);
    const uint32_t wants = pz_record_known(theirs);
    int64_t id;
    return wants ? pz_loader_add_case(work->loader, &theirs->key, wants, &id, error) : PZ_OK;
}

/* Frees the line. */
static void log_line(merge *work, char *line) {
    pz_escape_terminal(work->options->log, pz_cell_text(line).bytes);
    pz_buffer_puts(work->options->log, "\n");
    free(line);
}

static bool knows_more(const pz_result *theirs, const pz_result *ours) {
    return (pz_result_wants(theirs) & ~pz_result_wants(ours)) || (theirs->listed && !ours->listed);
}

static pz_status merge_result(void *context, pz_scanned *scanned, pz_error *error) {
    merge *work = context;
    pz_record *theirs = &scanned->record;
    if (pz_result_value_count(&theirs->result) == 0)
        return PZ_OK;
    PZ_AUTO(pz_record) ours = {.key = theirs->key};
    PZ_TRY(pz_store_find_record(work->merger.into, &ours, error));
    if (pz_result_compare(&ours.result, &theirs->result, pz_store_path(work->merger.from), error) !=
        PZ_OK) {
        PZ_AUTO(pz_buffer) name = {0};
        pz_record_describe(&ours, &name);
        log_line(work, pz_xasprintf("%s: %s; ours is kept", pz_buffer_text(&name), error->message));
        work->summary->disagreements++;
        return PZ_OK;
    }
    PZ_TRY(pz_store_copy_checks(work->merger.into, ours.id, work->merger.from, theirs, error));
    if (knows_more(&theirs->result, &ours.result)) {
        PZ_TRY(pz_merger_add_result(&work->merger, &ours, theirs, error));
        work->summary->new_results++;
    }
    return PZ_OK;
}

static pz_status merge_job_units(merge *work, int64_t their_id, pz_error *error) {
    pz_merged_units merged;
    PZ_TRY(pz_merger_add_units(&work->merger, their_id, &merged, error));
    work->summary->new_units += merged.new_units;
    work->summary->searches_gain |= merged.search_gains;
    work->summary->disagreements += merged.conflict;
    if (!merged.conflict && !merged.damaged && !merged.outdated)
        return PZ_OK;
    pz_name name;
    PZ_TRY(pz_store_job_description(work->merger.from, their_id, &name, error));
    log_line(work, pz_xasprintf("%s: some saved units in %s %s, and will be done again", name.text,
                                pz_store_path(work->merger.from),
                                merged.conflict  ? "disagree with ours"
                                : merged.damaged ? "are damaged"
                                                 : "are from another version"));
    return PZ_OK;
}

/* The cases of replaced inputs are released first, since some may come back with a result. */
static pz_status merge_all(merge *work, pz_error *error) {
    pz_store *from = work->merger.from;
    uint64_t new_cases;
    PZ_AUTO(pz_inputs) inputs = {0};
    PZ_TRY(pz_store_list_inputs(from, NULL, &inputs, error));
    for (size_t i = 0; i < inputs.count; i++)
        PZ_TRY(merge_input(work, &inputs.items[i], error));
    PZ_TRY(pz_loader_finish(work->loader, &new_cases, error));
    PZ_TRY(pz_store_scan_cases(from, load_case, work, error));
    PZ_TRY(pz_loader_finish(work->loader, &new_cases, error));
    work->summary->new_cases += new_cases;
    PZ_TRY(pz_store_scan_cases(from, merge_result, work, error));
    PZ_TRY(pz_merger_finish(&work->merger, error));
    PZ_AUTO(pz_ids) jobs = {0};
    PZ_TRY(pz_merger_list_started_jobs(&work->merger, &jobs, error));
    for (size_t i = 0; i < jobs.count; i++)
        PZ_TRY(merge_job_units(work, jobs.items[i], error));
    return PZ_OK;
}

pz_status pz_merge(pz_store *into, pz_store *from, const pz_merge_options *options,
                   pz_merge_summary *summary, pz_error *error) {
    merge work = {options, summary, pz_loader_new(into),
                  (pz_merger){into, from, .unfinished = pz_records_empty()},
                  pz_stored_chunks_of(from)};
    const pz_status status = pz_store_end(from, merge_all(&work, error), error);
    pz_stored_chunks_free(&work.their_chunks);
    pz_merger_free(&work.merger);
    pz_loader_free(work.loader);
    return status;
}
