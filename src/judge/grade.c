/* A submission is marked under the chosen layout. If it loses marks, it is also marked under those
 * that number the tests differently, and as counts, only to tell the teacher what fits better. */
#include "judge/grade.h"

#include <stdlib.h>
#include <string.h>

#include "answer/dataset.h"
#include "base/memory.h"
#include "base/quantity.h"

const char *const pz_grade_columns[PZ_GRADE_COLUMNS] = {"folder", "test", "verdict", "reason"};

struct pz_grader {
    pz_grade_options options;
    pz_inputs inputs;
    pz_records *truths;    /* for each input */
    pz_expected *expected; /* for each test */
    pz_expected *counts;   /* the same as --counts has them */

    /* By layout. PZ_LAYOUT_OWN is there only if it was chosen. */
    pz_tests tests[PZ_LAYOUT_OWN + 1];
    pz_exam exams[PZ_LAYOUT_OWN + 1];
    bool renumbers[PZ_LAYOUT_OWN]; /* it numbers the tests differently from the chosen one */
};

/* A sweep is no test until a judge's layout makes one of each case. */
static bool is_graded(const pz_grader *grader, const pz_input *input) {
    return !input->is_sweep || grader->options.layout != PZ_LAYOUT_OWN;
}

static void index_tests(pz_grader *grader, pz_layout layout) {
    pz_tests *tests = &grader->tests[layout];
    *tests = pz_layout_tests(layout, &grader->inputs);
    size_t count = 0;
    for (size_t i = 0; i < tests->count; i++) {
        const pz_test test = tests->items[i];
        if (is_graded(grader, test.input)) {
            tests->items[i] = tests->items[count];
            tests->items[count++] = test;
        }
    }
    if (!grader->expected)
        grader->expected = pz_xcalloc(count, sizeof *grader->expected);
    for (size_t i = 0; i < count; i++) {
        const pz_input *input = tests->items[i].input;
        grader->expected[i] = (pz_expected){
            &grader->truths[input - grader->inputs.items].items[tests->items[i].first],
            tests->items[i].count,
            grader->options.style ? grader->options.style
            : input->answer_name  ? &input->style
                                  : NULL,
            .is_counts = grader->options.counts};
    }
    grader->exams[layout] = (pz_exam){tests->items, grader->expected, count,
                                      pz_matcher_of(tests->items, count), grader->options.handout};
}

pz_status pz_grader_load(pz_store *store, const pz_grade_options *options, pz_grader **grader,
                         pz_error *error) {
    pz_grader *self = *grader = pz_xcalloc(1, sizeof *self);
    self->options = *options;
    PZ_TRY(pz_dataset_inputs(store, options->dataset, &self->inputs, error));
    self->truths = pz_xcalloc(self->inputs.count, sizeof *self->truths);
    const pz_answer_format format = options->counts ? PZ_FORMAT_COUNT : PZ_FORMAT_JUDGE;
    for (size_t i = 0; i < self->inputs.count; i++) {
        const pz_input *input = &self->inputs.items[i];
        self->truths[i] = pz_records_empty();
        if (is_graded(self, input))
            PZ_TRY(pz_dataset_answer(store, input, format, options->database, &self->truths[i],
                                     error));
        const pz_record *first = self->truths[i].items;
        if (first && !options->counts && first->wants != first->key.puzzle->judge_wants)
            return PZ_FAIL(error, PZ_BAD_INPUT,
                           "%s/%s: a test's answer has the count, which want=first leaves out",
                           input->dataset, input->name);
    }
    for (pz_layout layout = 0; layout <= PZ_LAYOUT_OWN; layout++)
        if (layout != PZ_LAYOUT_OWN || layout == options->layout)
            index_tests(self, layout);
    const pz_exam *chosen = &self->exams[options->layout];
    for (pz_layout layout = 0; layout < PZ_LAYOUT_OWN; layout++)
        for (size_t i = 0; i < chosen->count && !self->renumbers[layout]; i++) {
            const char *name = self->tests[layout].items[i].answer_name;
            const pz_fit fit = pz_matcher_find(&chosen->matcher, name, false);
            self->renumbers[layout] = fit.count != 1 || fit.tests->test != i;
        }
    self->counts = pz_xcalloc(chosen->count, sizeof *self->counts);
    for (size_t i = 0; i < chosen->count; i++) {
        self->counts[i] = self->expected[i];
        self->counts[i].is_counts = true;
    }
    if (chosen->count == 0)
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
        pz_matcher_free(&grader->exams[layout].matcher);
        pz_tests_free(&grader->tests[layout]);
    }
    for (size_t i = 0; grader->truths && i < grader->inputs.count; i++)
        pz_records_free(&grader->truths[i]);
    free(grader->truths);
    free(grader->expected);
    free(grader->counts);
    pz_inputs_free(&grader->inputs);
    free(grader);
}

static void add_reason(pz_buffer *review, const char *reason) {
    if (reason && *reason)
        pz_buffer_printf(review, "%s%s", review->size > 0 ? "; " : "", reason);
}

/* Names an option if more outputs would be accepted with it. */
static pz_status try_option(const pz_exam *exam, const char *option,
                            const pz_submission *submission, size_t accepted, pz_buffer *better,
                            pz_error *error) {
    PZ_AUTO(pz_marking) other = {0};
    PZ_TRY(pz_mark_submission(exam, submission, &other, error));
    if (other.accepted > accepted)
        pz_buffer_printf(better, "%s %s",
                         better->size > 0 ? " or" : "the outputs fit the tests better with",
                         option);
    return PZ_OK;
}

static pz_status suggest_options(const pz_grader *grader, const pz_submission *submission,
                                 size_t accepted, pz_buffer *review, pz_error *error) {
    PZ_AUTO(pz_buffer) better = {0};
    for (pz_layout layout = 0; layout < PZ_LAYOUT_OWN; layout++) {
        PZ_AUTO_FREE char *option = pz_xasprintf("--layout %s", pz_layout_names[layout]);
        if (grader->renumbers[layout])
            PZ_TRY(
                try_option(&grader->exams[layout], option, submission, accepted, &better, error));
    }
    pz_exam counted = grader->exams[grader->options.layout];
    counted.expected = grader->counts;
    if (!grader->options.counts)
        PZ_TRY(try_option(&counted, "--counts", submission, accepted, &better, error));
    add_reason(review, pz_buffer_text(&better));
    return PZ_OK;
}

static pz_status add_rows(const pz_exam *exam, const pz_submission *submission,
                          const pz_marking *marking, const char *student, pz_table *table,
                          pz_error *error) {
    for (size_t i = 0; i < exam->count; i++) {
        const pz_outcome *outcome = &marking->outcomes[i];
        pz_error missing = submission->doubt;
        if (!*missing.message && submission->count == 0)
            pz_error_set(&missing, "no files were handed in");
        else if (!*missing.message)
            pz_error_set(&missing, "no file is named like its output, such as %s",
                         exam->tests[i].answer_name);
        const pz_cell cells[PZ_GRADE_COLUMNS] = {
            pz_cell_text(student),
            pz_cell_text(exam->tests[i].input_name),
            pz_cell_text(pz_verdict_name(outcome->kind)),
            pz_cell_text(outcome->reason ? outcome->reason : missing.message),
        };
        PZ_TRY(pz_table_add(table, cells, error));
    }
    return PZ_OK;
}

pz_status pz_grade(const pz_grader *grader, const pz_submission *submission, const char *student,
                   pz_table *table, pz_mark *mark, pz_error *error) {
    const pz_exam *exam = &grader->exams[grader->options.layout];
    PZ_AUTO(pz_marking) marking = {0};
    PZ_AUTO(pz_buffer) review = {0};
    PZ_TRY(pz_mark_submission(exam, submission, &marking, error));
    add_reason(&review, submission->doubt.message);
    if (submission->is_loose_file &&
        exam->count > 1) /* as class/ann_1.out from a shell's pattern */
        add_reason(&review, "one file was graded as a student; put each student's files in a "
                            "folder, or give a download from Moodle or Canvas to --class");
    size_t doubtful = 0;
    for (size_t i = 0; i < exam->count; i++)
        if (marking.outcomes[i].is_doubtful && doubtful++ == 0)
            add_reason(&review, marking.outcomes[i].reason);
    if (doubtful > 1)
        pz_buffer_printf(&review, " (and %s)", pz_format_amount(doubtful - 1, "more test").text);
    add_reason(&review, marking.doubt.message);
    if (marking.accepted < exam->count)
        PZ_TRY(suggest_options(grader, submission, marking.accepted, &review, error));
    if (review.size == 0 && submission->count > 0 && !marking.last_output)
        pz_buffer_printf(&review, "no output among %s, such as %s",
                         pz_format_amount(submission->count, "file").text,
                         submission->files->member->path);
    *mark = (pz_mark){marking.accepted, marking.missing, exam->count, pz_buffer_detach(&review),
                      marking.may_be_class};
    return table ? add_rows(exam, submission, &marking, student, table, error) : PZ_OK;
}
