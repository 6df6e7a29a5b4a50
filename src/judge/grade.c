/* Outputs are matched to the tests under the chosen layout. If some fail, they are matched under
 * the other layouts too, to notice a class that answered a renumbered handout. If no name fits any
 * test, a series such as result1.txt, result2.txt is tried. */
#include "judge/grade.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "answer/dataset.h"
#include "base/memory.h"
#include "judge/authors.h"
#include "judge/series.h"

const char *const pz_grade_columns[PZ_GRADE_COLUMNS] = {"folder", "test", "verdict", "reason"};

struct pz_grader {
    pz_grade_options options;
    pz_inputs inputs;
    pz_records *truths; /* for each input */

    /* The same `count` tests in the same order, as each layout names them. PZ_LAYOUT_OWN is there
     * only if it was chosen. */
    size_t count;
    pz_tests tests[PZ_LAYOUT_OWN + 1];
    pz_matcher *matchers[PZ_LAYOUT_OWN + 1];
};

/* A sweep is no test until a judge's layout makes one of each case. */
static bool is_graded(const pz_grader *grader, const pz_input *input) {
    return !input->is_sweep || grader->options.layout != PZ_LAYOUT_OWN;
}

static void index_tests(pz_grader *grader, pz_layout layout) {
    pz_tests *tests = &grader->tests[layout];
    *tests = pz_layout_tests(layout, &grader->inputs);
    grader->count = 0;
    for (size_t i = 0; i < tests->count; i++) {
        const pz_test test = tests->items[i];
        if (is_graded(grader, test.input)) {
            tests->items[i] = tests->items[grader->count];
            tests->items[grader->count++] = test;
        }
    }
    grader->matchers[layout] = pz_matcher_new(tests->items, grader->count);
}

pz_status pz_grader_load(pz_store *store, const pz_grade_options *options, pz_grader **grader,
                         pz_error *error) {
    pz_grader *self = *grader = pz_xcalloc(1, sizeof *self);
    self->options = *options;
    PZ_TRY(pz_dataset_inputs(store, options->dataset, &self->inputs, error));
    self->truths = pz_xcalloc(self->inputs.count, sizeof *self->truths);
    for (size_t i = 0; i < self->inputs.count; i++) {
        const pz_input *input = &self->inputs.items[i];
        self->truths[i] = pz_records_empty();
        if (is_graded(self, input))
            PZ_TRY(pz_dataset_answer(store, input, options->database, &self->truths[i], error));
        const pz_record *first = self->truths[i].items;
        if (first && first->wants != first->key.puzzle->judge_wants)
            return PZ_FAIL(error, PZ_BAD_INPUT,
                           "%s/%s: a test's answer has the count, which want=first leaves out",
                           input->dataset, input->name);
    }
    for (pz_layout layout = 0; layout <= PZ_LAYOUT_OWN; layout++)
        if (layout != PZ_LAYOUT_OWN || layout == options->layout)
            index_tests(self, layout);
    if (self->count == 0)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "the dataset '%s' holds only sweeps; give the --layout that its tests were "
                       "exported with",
                       options->dataset);
    return PZ_OK;
}

void pz_grader_free(pz_grader *grader) {
    if (!grader)
        return;
    for (pz_layout layout = 0; layout <= PZ_LAYOUT_OWN; layout++) {
        pz_matcher_free(grader->matchers[layout]);
        pz_tests_free(&grader->tests[layout]);
    }
    for (size_t i = 0; grader->truths && i < grader->inputs.count; i++)
        pz_records_free(&grader->truths[i]);
    free(grader->truths);
    pz_inputs_free(&grader->inputs);
    free(grader);
}

const pz_matcher *pz_grader_matcher(const pz_grader *grader) {
    return grader->matchers[grader->options.layout];
}

/* One submission, matched under one layout. */
typedef struct {
    const pz_test *tests;
    pz_match *matches;
    const pz_student_file *authors[2]; /* the second is set if two students' files may be mixed */
    struct outcome {
        pz_verdict_kind kind;
        char *reason; /* NULL if it is missing */
    } * outcomes;
    size_t accepted, matched, fit;
    bool any_name_fits; /* even if that file is not judged */
} attempt;

static const pz_student_file *output_of(const attempt *tried, size_t test) {
    return tried->authors[1] || tried->matches[test].tie ? NULL : tried->matches[test].output;
}

static pz_status judge_file(const pz_grader *grader, const pz_test *test,
                            const pz_student_file *file, struct outcome *outcome, pz_error *error) {
    const pz_input *input = test->input;
    const pz_expected expected = {
        .records = &grader->truths[input - grader->inputs.items].items[test->first],
        .count = test->count,
        .style = grader->options.style ? grader->options.style
                 : input->answer_name  ? &input->style
                                       : NULL,
    };
    pz_stream *stream = NULL;
    pz_verdict verdict;
    pz_status status = pz_package_read(file->package, file->member, &stream, error);
    if (status == PZ_OK) {
        status = pz_judge_output(stream, &expected, &verdict, error);
    } else if (status == PZ_BAD_INPUT) {
        verdict = (pz_verdict){.kind = PZ_VERDICT_MALFORMED, .reason = *error};
        status = PZ_OK;
    }
    pz_stream_close(stream);
    PZ_TRY(status);
    outcome->kind = verdict.kind;
    outcome->reason = pz_xstrdup(verdict.kind == PZ_VERDICT_ACCEPTED ? file->member->path
                                                                     : verdict.reason.message);
    return PZ_OK;
}

/* Students often hand in their outputs both loose and in a zip. */
static pz_status accept_copies(const pz_grader *grader, const pz_test *test, const pz_match *match,
                               struct outcome *outcome, pz_error *error) {
    struct outcome copy = {0};
    PZ_TRY(judge_file(grader, test, match->tie, &copy, error));
    free(copy.reason);
    if (copy.kind == PZ_VERDICT_ACCEPTED)
        PZ_TRY(judge_file(grader, test, match->output, outcome, error));
    if (outcome->kind != PZ_VERDICT_ACCEPTED) {
        free(outcome->reason);
        *outcome = (struct outcome){PZ_VERDICT_MISSING, NULL};
    }
    return PZ_OK;
}

/* A file that `earlier` has judged for the same test is not read again. */
static pz_status try_layout(const pz_grader *grader, const pz_submission *submission,
                            const pz_outputs *outputs, pz_layout layout, const attempt *earlier,
                            attempt *tried, pz_error *error) {
    *tried = (attempt){.tests = grader->tests[layout].items,
                       .matches = pz_xcalloc(grader->count, sizeof *tried->matches),
                       .outcomes = pz_xcalloc(grader->count, sizeof *tried->outcomes)};
    pz_match_outputs(grader->matchers[layout], outputs, tried->matches);
    if (!submission->is_one_student)
        pz_find_two_authors(grader->matchers[layout], outputs, tried->matches, tried->authors);
    for (size_t i = 0; i < grader->count; i++) {
        const pz_student_file *file = output_of(tried, i);
        struct outcome *outcome = &tried->outcomes[i];
        outcome->kind = PZ_VERDICT_MISSING;
        if (tried->matches[i].may_be_copies && !tried->authors[1])
            PZ_TRY(accept_copies(grader, &tried->tests[i], &tried->matches[i], outcome, error));
        else if (file && earlier && file == output_of(earlier, i))
            outcome->kind = earlier->outcomes[i].kind;
        else if (file)
            PZ_TRY(judge_file(grader, &tried->tests[i], file, outcome, error));
        tried->accepted += outcome->kind == PZ_VERDICT_ACCEPTED;
        tried->matched += outcome->kind != PZ_VERDICT_MISSING;
        tried->any_name_fits |= tried->matches[i].output || tried->matches[i].ambiguous;
        tried->fit += file && pz_name_ends_with(file->name, tried->tests[i].answer_name);
    }
    return PZ_OK;
}

static void free_attempt(attempt *tried, size_t count) {
    for (size_t i = 0; tried->outcomes && i < count; i++)
        free(tried->outcomes[i].reason);
    free(tried->outcomes);
    free(tried->matches);
}

/* The layout under which the most outputs are accepted or, if no file was matched, any are. */
static pz_status find_better_layout(const pz_grader *grader, const pz_submission *submission,
                                    const pz_outputs *outputs, const attempt *chosen,
                                    pz_layout *better, pz_error *error) {
    size_t best_accepted = 0, best_fit = 0;
    pz_status status = PZ_OK;
    for (pz_layout layout = 0; layout < PZ_LAYOUT_OWN && status == PZ_OK; layout++) {
        if (layout == grader->options.layout)
            continue;
        attempt other;
        status = try_layout(grader, submission, outputs, layout, chosen, &other, error);
        const bool helps = other.accepted > chosen->accepted ||
                           (chosen->matched == 0 && !chosen->authors[1] && other.matched > 0);
        if (helps && (*better == PZ_LAYOUT_OWN || other.accepted > best_accepted ||
                      (other.accepted == best_accepted && other.fit > best_fit))) {
            *better = layout;
            best_accepted = other.accepted;
            best_fit = other.fit;
        }
        free_attempt(&other, grader->count);
    }
    return status;
}

static void explain_missing(const pz_submission *submission, const attempt *tried, size_t test,
                            pz_layout better_layout, pz_error *reason) {
    const pz_match *match = &tried->matches[test];
    const char *separately = "grade each folder separately, as --class does";
    const bool may_be_two = match->other_folder && !submission->is_one_student;
    assert(match->output || !match->tie);
    if (match->tie)
        pz_error_set(reason, "both %s and %s could be its output; keep one%s%s",
                     match->output->member->path, match->tie->member->path,
                     may_be_two ? ", or " : "", may_be_two ? separately : "");
    else if (tried->authors[1])
        pz_error_set(reason, "%s and %s may be different students'; put them in one folder, or %s",
                     tried->authors[0]->member->path, tried->authors[1]->member->path, separately);
    else if (match->ambiguous)
        pz_error_set(reason, "%s could be the output of several tests; put it in its test's folder",
                     match->ambiguous->member->path);
    else if (*submission->note.message)
        *reason = submission->note;
    else if (submission->count == 0)
        pz_error_set(reason, "no files were handed in");
    else
        pz_error_set(reason, "no file is named like its output, such as %s",
                     tried->tests[test].answer_name);
    if (better_layout != PZ_LAYOUT_OWN)
        pz_error_set(reason, "%s; the outputs fit --layout %s", reason->message,
                     pz_layout_names[better_layout]);
}

/* The caller frees `chosen` even if this fails. */
static pz_status find_mark(const pz_grader *grader, const pz_submission *submission,
                           attempt *chosen, pz_mark *mark, pz_error *error) {
    pz_status status;
    pz_outputs *outputs = pz_outputs_new(submission);
    PZ_TRY_OUT(
        try_layout(grader, submission, outputs, grader->options.layout, NULL, chosen, error));
    *mark = (pz_mark){chosen->accepted, grader->count, .better_layout = PZ_LAYOUT_OWN};
    mark->has_unjudged_files = chosen->matched == 0 && submission->count > 0;
    for (size_t i = 0; i < grader->count; i++) {
        mark->from_handout +=
            chosen->outcomes[i].kind == PZ_VERDICT_ACCEPTED && chosen->matches[i].is_from_handout;
        mark->has_unjudged_files |= chosen->outcomes[i].kind == PZ_VERDICT_MISSING &&
                                    (chosen->matches[i].output || chosen->matches[i].ambiguous ||
                                     *submission->note.message);
    }
    if (mark->accepted < mark->tests)
        status =
            find_better_layout(grader, submission, outputs, chosen, &mark->better_layout, error);
out:
    pz_outputs_free(outputs);
    return status;
}

static pz_status add_rows(const pz_submission *submission, const attempt *chosen,
                          const char *student, const pz_mark *mark, pz_table *table,
                          pz_error *error) {
    for (size_t i = 0; i < mark->tests; i++) {
        const struct outcome *outcome = &chosen->outcomes[i];
        pz_error missing;
        if (!outcome->reason)
            explain_missing(submission, chosen, i, mark->better_layout, &missing);
        const pz_cell cells[PZ_GRADE_COLUMNS] = {
            pz_cell_text(student),
            pz_cell_text(chosen->tests[i].input_name),
            pz_cell_text(pz_verdict_name(outcome->kind)),
            pz_cell_text(outcome->reason ? outcome->reason : missing.message),
        };
        PZ_TRY(pz_table_add(table, cells, error));
    }
    return PZ_OK;
}

pz_status pz_grade(const pz_grader *grader, const pz_submission *submission, const char *student,
                   pz_table *table, pz_mark *mark, pz_error *error) {
    pz_status status;
    pz_submission series = {0};
    attempt by_name = {0}, by_number = {0};
    pz_mark series_mark = {0};
    PZ_TRY_OUT(find_mark(grader, submission, &by_name, mark, error));
    if (!by_name.any_name_fits && mark->better_layout == PZ_LAYOUT_OWN)
        pz_find_series(submission, &series);
    if (series.count > 0)
        PZ_TRY_OUT(find_mark(grader, &series, &by_number, &series_mark, error));

    /* Only a right answer shows that the series is of outputs, and not of notes or logs. */
    const bool use_series = series_mark.accepted > 0;
    if (use_series)
        *mark = series_mark;
    if (table)
        status =
            add_rows(submission, use_series ? &by_number : &by_name, student, mark, table, error);
out:
    free_attempt(&by_name, grader->count);
    free_attempt(&by_number, grader->count);
    pz_submission_close(&series);
    return status;
}
