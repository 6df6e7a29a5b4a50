/* Loads the staged inputs into the database, in one transaction. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "ingest/ingest.h"
#include "store/stats.h"
#include "store/tables/queue.h"
#include "store/work/loader.h"

static int compare_names(const pz_input *a, const pz_input *b) {
    return strcmp(a->dataset, b->dataset) ?: strcmp(a->name, b->name);
}

static int compare_staged(const void *a, const void *b) {
    const pz_staged *left = *(pz_staged *const *)a, *right = *(pz_staged *const *)b;
    return compare_names(&left->input, &right->input) ?: PZ_COMPARE(left, right);
}

static pz_status drop_duplicate(const pz_staged *first, pz_staged *duplicate, pz_error *error) {
    duplicate->outcome = PZ_STAGED_DROPPED;
    if (pz_inputs_same_cases(&first->input, &duplicate->input) &&
        (first->input.answer_digest == duplicate->input.answer_digest || first->is_result_table ||
         duplicate->is_result_table))
        return PZ_OK;
    return PZ_FAIL(
        error, PZ_BAD_INPUT,
        "%s and %s differ, but both would be %s/%s; ingest them separately, each with its own "
        "--dataset",
        first->path, duplicate->path, duplicate->input.dataset, duplicate->input.name);
}

/* Of the inputs that have one name, only the first is kept. */
static pz_status drop_duplicates(pz_ingest *ingest, pz_error *error) {
    const pz_stage *stage = &ingest->stage;
    PZ_AUTO_FREE pz_staged **sorted = pz_xcalloc(stage->count, sizeof(pz_staged *));
    for (size_t i = 0; i < stage->count; i++)
        sorted[i] = &stage->items[i];
    qsort(sorted, stage->count, sizeof(pz_staged *), compare_staged);
    for (size_t first = 0, i = 1; i < stage->count; i++)
        if (compare_names(&sorted[first]->input, &sorted[i]->input) == 0)
            PZ_TRY(
                pz_ingest_tolerate(ingest, drop_duplicate(sorted[first], sorted[i], error), error));
        else
            first = i;
    return PZ_OK;
}

/* Answers may be added to an input that had none, and are kept when it is loaded again without
 * them. A sweep that has had cases dropped gets them back. */
static pz_status compare_with_stored(pz_staged *staged, const pz_input *known, bool replace,
                                     pz_error *error) {
    const pz_input *input = &staged->input;
    const bool same = pz_inputs_same_cases(input, known), whole = known->cases == input->cases;
    if (same && input->answer_digest == known->answer_digest)
        staged->outcome = whole ? PZ_STAGED_KNOWN : PZ_STAGED_REPLACED;
    else if (same && whole && input->answer_digest == 0 && !replace)
        staged->outcome = PZ_STAGED_KNOWN;
    else if (same && known->answer_digest == 0)
        staged->outcome = PZ_STAGED_ANSWERED;
    else if (same && staged->is_result_table && !replace)
        staged->outcome = whole ? PZ_STAGED_KEPT : PZ_STAGED_REPLACED;
    else
        staged->outcome = replace ? PZ_STAGED_REPLACED : PZ_STAGED_DROPPED;
    if (staged->outcome != PZ_STAGED_DROPPED)
        return PZ_OK;
    return PZ_FAIL(
        error, PZ_BAD_INPUT,
        "%s: %s/%s is already stored, with other %s; keep both with another --dataset, or "
        "use --replace",
        staged->path, input->dataset, input->name, same ? "expected answers" : "cases");
}

static pz_status add_case(void *loader, const pz_case *key, uint32_t wants,
                          const pz_given_answer *answer, pz_error *error) {
    return pz_loader_add(loader, key, wants, answer, error);
}

static pz_status find_nested_copy(pz_store *store, pz_staged *staged, pz_error *error) {
    PZ_AUTO(pz_input) other = {0};
    PZ_AUTO_FREE char *name = pz_xasprintf("%s/%s", staged->input.dataset, staged->input.name);
    PZ_TRY(pz_store_find_input(store, staged->input.dataset, name, &other, error));
    staged->has_nested_copy = other.id != 0;
    return PZ_OK;
}

static pz_status load_input(pz_ingest *ingest, pz_store *store, pz_loader *loader,
                            pz_staged *staged, pz_error *error) {
    PZ_AUTO(pz_input) known = {0};
    PZ_TRY(pz_store_find_input(store, staged->input.dataset, staged->input.name, &known, error));
    if (known.id != 0) {
        PZ_TRY(pz_ingest_tolerate(
            ingest, compare_with_stored(staged, &known, ingest->options.replace, error), error));
        staged->input.id = known.id;
        if (staged->outcome == PZ_STAGED_KNOWN || staged->outcome == PZ_STAGED_KEPT ||
            staged->outcome == PZ_STAGED_DROPPED)
            return PZ_OK;
        PZ_TRY(pz_loader_remove_input(loader, known.id, error));
    }
    PZ_TRY(find_nested_copy(store, staged, error));
    PZ_TRY(pz_loader_begin(loader, &staged->input, error));
    return pz_stage_replay(&ingest->stage, staged, add_case, loader, error);
}

static pz_status load_inputs(pz_ingest *ingest, pz_store *store, pz_error *error) {
    PZ_AUTO_PTR(pz_loader) loader = pz_loader_new(store);
    for (size_t i = 0; i < ingest->stage.count; i++)
        if (ingest->stage.items[i].outcome != PZ_STAGED_DROPPED)
            PZ_TRY(load_input(ingest, store, loader, &ingest->stage.items[i], error));
    PZ_TRY(pz_loader_require_space(loader, error));
    return pz_loader_finish(loader, &ingest->new_cases, error);
}

/* A single sweep gets its own forecast. Several may share jobs, so they get the whole database's.
 */
static pz_status forecast_sweeps(pz_ingest *ingest, pz_store *store, pz_error *error) {
    const pz_stage *stage = &ingest->stage;
    for (size_t i = 0; i < stage->count; i++)
        ingest->has_forecast |=
            stage->items[i].input.is_sweep && stage->items[i].outcome != PZ_STAGED_DROPPED;
    if (!ingest->has_forecast)
        return PZ_OK;
    const int64_t input_id = stage->count == 1 ? stage->items[0].input.id : 0;
    return pz_store_forecast(store, input_id, &ingest->forecast, error);
}

static pz_status count_mismatches(pz_ingest *ingest, pz_store *store, pz_error *error) {
    for (size_t i = 0; i < ingest->stage.count; i++) {
        const pz_staged *staged = &ingest->stage.items[i];
        uint64_t count = 0;
        if (staged->answers > 0 && staged->outcome != PZ_STAGED_DROPPED)
            PZ_TRY(pz_store_count_input_mismatches(store, &staged->input, &count, error));
        ingest->mismatches += count;
    }
    return PZ_OK;
}

static pz_status load_all(pz_ingest *ingest, pz_store *store, pz_error *error) {
    pz_merge_options options = {ingest->options.dataset, ingest->options.replace,
                                .log = &ingest->merge_log};
    PZ_TRY(pz_store_last_input(store, &options.last_input, error));
    PZ_TRY(load_inputs(ingest, store, error));
    for (size_t i = 0; i < ingest->database_count; i++)
        PZ_TRY(pz_merge(store, ingest->databases[i], &options, &ingest->merged, error));
    PZ_TRY(count_mismatches(ingest, store, error));
    PZ_TRY(pz_store_any_pending(store, &ingest->work_is_pending, error));
    return forecast_sweeps(ingest, store, error);
}

/* A merge can still be refused once the database has been made for it. The file is removed under
 * the write lock, and only if nobody else has stored anything in it meanwhile. */
static pz_status load_into_new(pz_ingest *ingest, pz_store *store, pz_error *error) {
    uint64_t inputs;
    PZ_TRY(pz_store_count_inputs(store, &inputs, error));
    const pz_status status = load_all(ingest, store, error);
    if (status == PZ_BAD_INPUT && inputs == 0)
        unlink(ingest->options.store.path);
    return status;
}

pz_status pz_ingest_load(pz_ingest *ingest, pz_error *error) {
    const pz_store_options *options = &ingest->options.store;
    const bool is_new =
        options->mode == PZ_STORE_CREATE && lstat(options->path, &(struct stat){0}) != 0;
    pz_store *store = NULL;
    pz_status status;
    PZ_TRY_OUT(drop_duplicates(ingest, error));
    PZ_TRY_OUT(
        pz_store_open_to_merge(options, ingest->databases, ingest->database_count, &store, error));
    PZ_TRY_OUT(is_new ? load_into_new(ingest, store, error) : load_all(ingest, store, error));
    if (options->mode != PZ_STORE_DRY_RUN)
        status = pz_store_end(store, PZ_OK, error);
out:
    pz_store_close(store);
    fputs(pz_buffer_text(&ingest->merge_log), stderr); /* only now, since a pipe may be full */
    pz_buffer_free(&ingest->merge_log);
    return status;
}
