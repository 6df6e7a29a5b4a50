#include "judge/grade.h"

#include <stdlib.h>
#include <string.h>

#include "answer/dataset.h"
#include "base/memory.h"
#include "judge/matching.h"
#include "judge/verdict.h"

const char *const pz_grade_columns[PZ_GRADE_COLUMNS] = {"folder", "test", "verdict", "reason"};

pz_status pz_test_set_load(pz_test_set *test_set, pz_store *store, const char *dataset,
                           const char *database, pz_error *error) {
    *test_set = (pz_test_set){0};
    PZ_TRY(pz_dataset_inputs(store, dataset, &test_set->inputs, error));
    test_set->tests = pz_xcalloc(test_set->inputs.count, sizeof(const pz_input *));
    test_set->truths = pz_xcalloc(test_set->inputs.count, sizeof *test_set->truths);
    for (size_t i = 0; i < test_set->inputs.count; i++) {
        const pz_input *input = &test_set->inputs.items[i];
        if (input->is_sweep)
            continue;
        test_set->tests[test_set->count] = input;
        pz_records *truth = &test_set->truths[test_set->count++];
        *truth = pz_records_empty();
        PZ_TRY(pz_dataset_answer(store, input, database, NULL, truth, error));
    }
    if (test_set->count == 0)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "the dataset '%s' holds only sweeps; expected judge files, which 'puzzledb "
                       "export --layout' makes of them",
                       dataset);
    return PZ_OK;
}

void pz_test_set_free(pz_test_set *test_set) {
    for (size_t i = 0; i < test_set->count; i++)
        pz_records_free(&test_set->truths[i]);
    free(test_set->truths);
    free(test_set->tests);
    pz_inputs_free(&test_set->inputs);
    *test_set = (pz_test_set){0};
}

static void explain_missing(const pz_match *match, pz_error *reason) {
    if (match->output)
        pz_error_set(
            reason, "both %s and %s could be its output; %s", match->output->path, match->tie->path,
            match->other_folder ? "keep one, or grade each folder separately, as in 'class/*'"
                                : "keep one");
    else if (match->ambiguous)
        pz_error_set(reason, "%s could be the output of several tests; put it in its test's folder",
                     match->ambiguous->path);
}

static pz_status judge_match(pz_package *outputs, const pz_match *match, const pz_records *truth,
                             pz_verdict *verdict, pz_error *error) {
    if (!match->output || match->tie) {
        explain_missing(match, &verdict->reason);
        return PZ_OK;
    }
    pz_stream *stream = NULL;
    pz_status status = pz_package_read(outputs, match->output, &stream, error);
    if (status == PZ_OK) {
        status = pz_judge_output(stream, truth, verdict, error);
    } else if (status == PZ_BAD_INPUT) {
        *verdict = (pz_verdict){.kind = PZ_VERDICT_MALFORMED, .reason = *error};
        status = PZ_OK;
    }
    if (verdict->kind == PZ_VERDICT_ACCEPTED)
        pz_error_set(&verdict->reason, "%s", match->output->path);
    pz_stream_close(stream);
    return status;
}

static pz_status add_row(pz_table *table, const char *folder, const char *test,
                         const pz_verdict *verdict, pz_error *error) {
    const char *reason = verdict->reason.message;
    pz_cell cells[PZ_GRADE_COLUMNS] = {
        pz_cell_text(folder),
        pz_cell_text(test),
        pz_cell_text(pz_verdict_name(verdict->kind)),
        pz_cell_text(*reason ? reason : NULL),
    };
    for (pz_bytes *name = &cells[0].bytes; name->size > 1 && name->data[name->size - 1] == '/';)
        name->size--;
    return pz_table_add(table, cells, error);
}

pz_status pz_test_set_grade(const pz_test_set *test_set, const char *folder, pz_table *table,
                            size_t *accepted, pz_error *error) {
    pz_package outputs = {0};
    pz_match *matches = pz_xcalloc(test_set->count, sizeof *matches);
    pz_verdict missing = {.kind = PZ_VERDICT_MISSING};
    pz_status status = pz_package_open(&outputs, folder, error);
    if (status == PZ_OK) {
        pz_match_outputs(test_set->tests, test_set->count, &outputs, matches);
    } else if (status == PZ_BAD_INPUT) { /* such as a zip that was cut short */
        missing.reason = *error;
        status = PZ_OK;
    }
    *accepted = 0;
    for (size_t i = 0; i < test_set->count && status == PZ_OK; i++) {
        pz_verdict verdict = missing;
        PZ_TRY_OUT(judge_match(&outputs, &matches[i], &test_set->truths[i], &verdict, error));
        *accepted += verdict.kind == PZ_VERDICT_ACCEPTED;
        status = add_row(table, folder, test_set->tests[i]->name, &verdict, error);
    }
out:
    free(matches);
    pz_package_close(&outputs);
    return status;
}
