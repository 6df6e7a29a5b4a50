/* Every file that fits a test is judged, and none is preferred to another: a verdict on the wrong
 * file would look like any other. If a test's files agree, that is its verdict. Whatever is left
 * open costs the mark for now and is put before the teacher. docs/judging.md lists the rules. */
#include "judge/marking.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/checksum.h"
#include "base/memory.h"
#include "input/input.h"
#include "judge/platform.h"

/* The files that have been found for one test. */
typedef struct {
    const pz_student_file *first, *last; /* of its outputs */
    const pz_student_file *jury;         /* an answer from the handout */
    const pz_outcome *namesake;          /* of the test that took the file with this test's name */
    bool is_sample;                      /* in the dataset, or in the package that came back */
    bool has_input;                      /* it came back, so the jury's answer may have too */
    bool has_original;                   /* that input has the name that it has in the dataset */
    bool has_own;                        /* an output that cannot be the jury's answer */
} findings;

typedef struct {
    const pz_exam *exam;
    const pz_submission *submission;
    pz_marking *marking;
    findings *found; /* for each test */
    bool *placed;    /* for each file: it was found for a test, or is an input */
} marker;

/* Reading a file. Whatever is wrong with it is the student's fault, and no failure. */

/* A file that does not open is `missing`. */
static pz_status judge(const pz_student_file *file, const pz_expected *expected,
                       pz_verdict *verdict, pz_error *error) {
    PZ_AUTO_PTR(pz_stream) stream = NULL;
    pz_status status = pz_package_read(file->package, file->member, &stream, error);
    if (status == PZ_OK)
        status = pz_judge_output(stream, expected, verdict, error);
    if (status != PZ_OK)
        *verdict = (pz_verdict){.kind = PZ_VERDICT_MISSING, .reason = *error};
    return status == PZ_BAD_INPUT ? PZ_OK : status;
}

typedef struct {
    pz_case_sink sink;
    const pz_expected *expected;
    size_t equal;
} case_comparison;

static pz_status compare_case(pz_case_sink *sink, const pz_case *key, uint32_t wants,
                              pz_error *error) {
    (void)wants;
    case_comparison *cases = (case_comparison *)sink;
    if (cases->equal == cases->expected->count ||
        !pz_case_equal(key, &cases->expected->records[cases->equal++].key))
        return PZ_FAIL(error, PZ_BAD_INPUT, "another input");
    return PZ_OK;
}

static bool open_lines(const pz_student_file *file, pz_stream **stream, pz_lines **lines) {
    pz_error ignored;
    return pz_package_read(file->package, file->member, stream, &ignored) == PZ_OK &&
           pz_lines_open(*stream, lines, &ignored) == PZ_OK;
}

/* The cases are compared, since the teacher's own file may be laid out in any way. */
static bool equals_input(const pz_student_file *file, const pz_expected *expected) {
    case_comparison cases = {{compare_case}, .expected = expected};
    pz_reading reading = {.sink = &cases.sink, .puzzle = expected->records->key.puzzle};
    PZ_AUTO_PTR(pz_stream) stream = NULL;
    PZ_AUTO_PTR(pz_lines) lines = NULL;
    const bool read = open_lines(file, &stream, &lines) &&
                      pz_read_input(&reading, lines, &(pz_error){0}) == PZ_OK;
    pz_buffer_free(&reading.notices);
    return read && cases.equal == expected->count;
}

/* Of the lines that are not empty; 0 if there are none, as in a compiled a.out. */
static uint64_t text_checksum(const pz_student_file *file) {
    PZ_AUTO_PTR(pz_stream) stream = NULL;
    PZ_AUTO_PTR(pz_lines) lines = NULL;
    uint64_t sum = 0;
    if (open_lines(file, &stream, &lines))
        for (pz_line line;
             pz_lines_next_filled(lines, &line, &(pz_error){0}) == PZ_OK && line.text;)
            sum = pz_checksum_text(sum, line.text);
    return sum;
}

/* Finding each file's test. */

static pz_fit find_fit(const marker *self, const pz_student_file *file) {
    return pz_matcher_find(&self->exam->matcher, file->name, self->submission->is_from_canvas);
}

static void set_outcome(pz_outcome *outcome, pz_verdict_kind kind, bool is_doubtful, char *reason) {
    free(outcome->reason);
    *outcome = (pz_outcome){kind, .is_doubtful = is_doubtful};
    outcome->reason = reason;
}

/* Chooses among several tests that a name fits, or leaves `*test` as it is. A name that samples
 * share with one secret test is that test's, unless the file answers only a sample. Tests such as
 * in_1.in and out_1.in have one key, and are told apart by their spelling. */
static pz_status break_tie(marker *self, const pz_student_file *file, pz_fit fit, size_t *test,
                           pz_error *error) {
    const pz_exam *exam = self->exam;
    size_t secrets = 0, secret = 0, alike = 0, spelled = 0;
    for (size_t i = 0; i < fit.count; i++) {
        const size_t candidate = fit.tests[i].test;
        if (!exam->tests[candidate].is_sample && secrets++ == 0)
            secret = candidate;
        const char *name = pz_base_name(exam->tests[candidate].input_name);
        if (pz_name_distance(pz_base_name(file->name), name) == 0 && alike++ == 0)
            spelled = candidate;
    }
    if (secrets != 1) {
        *test = alike == 1 ? spelled : *test;
        return PZ_OK;
    }
    pz_verdict verdict;
    *test = secret;
    PZ_TRY(judge(file, &exam->expected[secret], &verdict, error));
    for (size_t i = 0; i < fit.count && verdict.kind != PZ_VERDICT_ACCEPTED; i++) {
        PZ_TRY(judge(file, &exam->expected[fit.tests[i].test], &verdict, error));
        *test = verdict.kind == PZ_VERDICT_ACCEPTED ? fit.tests[i].test : secret;
    }
    for (size_t i = 0; i < fit.count; i++)
        if (fit.tests[i].test != *test)
            self->found[fit.tests[i].test].namesake = &self->marking->outcomes[*test];
    return PZ_OK;
}

/* Outputs under two students' platform names are a class. Those for one test in two folders may be
 * one, or a student's copies. So may ann_1.out and bob_2.out, whose spare words differ. */
static void look_for_class(const marker *self, const pz_student_file *earlier,
                           const pz_student_file *file, bool for_one_test) {
    pz_marking *marking = self->marking;
    const char *a = earlier->name, *b = file->name;
    for (size_t folder; a[folder = strcspn(a, "/")] && strncmp(a, b, folder + 1) == 0;) {
        a += folder + 1;
        b += folder + 1;
    }
    pz_platform_name first, second;
    if (!pz_find_platform_name(a, &first) || !pz_find_platform_name(b, &second)) {
        const uint64_t words = find_fit(self, file).spare_words;
        const uint64_t earlier_words = find_fit(self, earlier).spare_words;
        marking->may_be_class |= (for_one_test && strchr(a, '/') && strchr(b, '/')) ||
                                 (words && earlier_words && words != earlier_words);
    } else if (strncmp(a, b, (size_t)(first.id + first.id_length + 1 - a)) != 0) {
        marking->may_be_class = true;
        pz_error_set(&marking->doubt, "%s and %s are named as two students' files",
                     earlier->member->path, file->member->path);
    }
}

static void add_output(marker *self, size_t test, const pz_student_file *file,
                       const pz_verdict *verdict) {
    findings *found = &self->found[test];
    pz_outcome *outcome = &self->marking->outcomes[test];
    const bool accepted = verdict->kind == PZ_VERDICT_ACCEPTED;
    const bool opened = verdict->kind != PZ_VERDICT_MISSING;
    if (!found->first) {
        set_outcome(outcome, opened ? verdict->kind : PZ_VERDICT_MALFORMED, !opened,
                    pz_xstrdup(accepted ? file->member->path : verdict->reason.message));
        found->first = file;
    } else if (outcome->kind != PZ_VERDICT_MISSING &&
               (verdict->kind != outcome->kind ||
                (!accepted && text_checksum(file) != text_checksum(found->first)))) {
        set_outcome(outcome, PZ_VERDICT_MISSING, true,
                    pz_xasprintf("%s (%s) and %s (%s) differ; keep one", found->first->member->path,
                                 pz_verdict_name(outcome->kind), file->member->path,
                                 opened ? pz_verdict_name(verdict->kind) : "unreadable"));
    }
    const pz_student_file *earlier = found->last ? found->last : self->marking->last_output;
    if (earlier)
        look_for_class(self, earlier, file, found->last);
    found->last = self->marking->last_output = file;
}

static bool has_name(const pz_student_file *file, const char *path) {
    return strcmp(pz_base_name(file->name), pz_base_name(path)) == 0;
}

static bool place_input(marker *self, const pz_student_file *file) {
    const pz_name_kind kind = pz_kind_of_name(file->name);
    if (kind != PZ_NAMED_INPUT && kind != PZ_NAMED_TEXT)
        return false;
    const pz_fit fit = find_fit(self, file);
    bool is_input = kind == PZ_NAMED_INPUT;
    for (size_t i = 0; i < fit.count && !is_input; i++)
        is_input = equals_input(file, &self->exam->expected[fit.tests[i].test]);
    for (size_t i = 0; i < fit.count && is_input; i++) {
        findings *found = &self->found[fit.tests[i].test];
        found->has_input = true;
        found->has_original |= has_name(file, self->exam->tests[fit.tests[i].test].input->name);
    }
    return is_input;
}

static pz_status place_output(marker *self, size_t index, pz_error *error) {
    const pz_student_file *file = &self->submission->files[index];
    const pz_name_kind kind = pz_kind_of_name(file->name);
    const pz_fit fit = kind == PZ_NAMED_OTHER ? (pz_fit){0} : find_fit(self, file);
    size_t number = fit.count == 1 ? fit.tests->test : SIZE_MAX;
    if (fit.count > 1)
        PZ_TRY(break_tie(self, file, fit, &number, error));
    if (number == SIZE_MAX)
        return PZ_OK;

    pz_verdict verdict;
    PZ_TRY(judge(file, &self->exam->expected[number], &verdict, error));
    if (verdict.kind == PZ_VERDICT_MALFORMED && kind == PZ_NAMED_TEXT && fit.spare_words)
        return PZ_OK; /* notes2.txt; see check_stray */
    self->placed[index] = true;
    const pz_test *test = &self->exam->tests[number];
    pz_outcome *outcome = &self->marking->outcomes[number];
    const bool accepted = verdict.kind == PZ_VERDICT_ACCEPTED;
    findings *found = &self->found[number];
    /* `export --package` makes a sample of the test that equals its example. */
    found->is_sample |= found->has_input && strstr(file->name, "data/sample/");
    const bool was_shown =
        found->has_input && (found->is_sample ? accepted : !self->exam->is_handout);
    PZ_AUTO_FREE char *answer_name = pz_own_answer_name(test->input);
    const bool may_be_jurys = was_shown && found->has_original && has_name(file, answer_name);
    const bool has_jurys_ending = pz_answer_rank(file->name) < pz_answer_rank("1.out");
    if ((was_shown && has_jurys_ending) || (may_be_jurys && found->is_sample)) {
        found->jury = file;
    } else if (accepted || !equals_input(file, &self->exam->expected[number])) {
        add_output(self, number, file, &verdict);
        found->has_own |= !may_be_jurys;
    } else if (!outcome->reason) {
        outcome->reason = pz_xasprintf("%s is a copy of the input", file->member->path);
    }
    return PZ_OK;
}

/* What is left open. */

static bool passes_secret_tests(const findings *found, const pz_marking *marking) {
    size_t secrets = 0, accepted = 0;
    for (size_t i = 0; i < marking->count; i++) {
        secrets += !found[i].is_sample;
        accepted += !found[i].is_sample && marking->outcomes[i].kind == PZ_VERDICT_ACCEPTED;
    }
    return secrets > 0 && accepted == secrets;
}

/* Some juries name their answers 1.out, as most students do, and nothing tells the two apart.
 *
 * The name of a sample's output may be taken, by a secret test or by the handout's answer. That is
 * no fault of a student who passes that test, or all the secret ones. */
static void settle_test(const findings *found, const pz_test *test, bool passes,
                        pz_outcome *outcome) {
    static const char unless_handout[] = "; give --handout if the students did not have it";
    const pz_outcome *other = found->namesake;
    if (outcome->kind == PZ_VERDICT_ACCEPTED && !found->has_own)
        set_outcome(outcome, PZ_VERDICT_ACCEPTED, true,
                    pz_xasprintf("%s came with its input and may be the jury's answer%s",
                                 outcome->reason, unless_handout));
    if (found->first)
        return;
    if (other && test->is_sample && other->kind == PZ_VERDICT_ACCEPTED)
        set_outcome(outcome, PZ_VERDICT_ACCEPTED, false,
                    pz_xasprintf("%s answers the secret test of this name", other->reason));
    else if (found->jury && passes)
        set_outcome(outcome, PZ_VERDICT_ACCEPTED, false, pz_xstrdup(found->jury->member->path));
    else if (other && other->reason)
        set_outcome(outcome, PZ_VERDICT_MISSING, true,
                    pz_xasprintf("the output of %s went to another test of that name: %s",
                                 test->input_name, other->reason));
    else if (found->jury)
        set_outcome(outcome, PZ_VERDICT_MISSING, true,
                    pz_xasprintf("%s came with its input, so it is taken for the jury's answer%s",
                                 found->jury->member->path,
                                 found->is_sample ? "" : unless_handout));
}

/* A file that was not judged matters if it is named like an output. While a test has none, it also
 * matters if it reads as an answer, or has that test's name with another ending, as 2.pdf has. */
static pz_status check_stray(marker *self, const pz_student_file *file, const pz_expected *missing,
                             pz_error *error) {
    const char *base = pz_base_name(file->name), *dot = strrchr(base, '.');
    PZ_AUTO_FREE char *stem = pz_xstrndup(file->name, dot ? (size_t)(dot - file->name) : PATH_MAX);
    const pz_fit fit = pz_matcher_find(&self->exam->matcher, stem, false);
    const pz_name_kind kind = pz_kind_of_name(base);
    PZ_AUTO_FREE char *key = pz_name_key(base);
    if (fit.count == 0 && strcmp(key, "example") == 0)
        return PZ_OK; /* the sample that a package adds, which is none of the dataset's tests */
    const bool is_zero = !strcmp(key, "0") || pz_name_ends_with(key, "-0");
    const bool is_number = is_zero || (*key && !key[strspn(key, "0123456789")]);
    const bool is_output = kind == PZ_NAMED_OUTPUT || (kind == PZ_NAMED_TEXT && is_number);
    pz_verdict verdict = {.kind = PZ_VERDICT_MALFORMED};
    if (missing)
        PZ_TRY(judge(file, missing, &verdict, error));
    if (fit.count == 1 && self->marking->outcomes[fit.tests->test].kind == PZ_VERDICT_MISSING)
        pz_error_set(&self->marking->doubt, "%s was not judged, but may be meant for %s",
                     file->member->path, self->exam->tests[fit.tests->test].input_name);
    else if (verdict.kind != PZ_VERDICT_MALFORMED || (is_output && text_checksum(file)))
        pz_error_set(&self->marking->doubt, "%s %s", file->member->path,
                     fit.count > 1 ? "fits several tests; put it in its test's folder"
                     : is_zero     ? "fits no test: the outputs may be numbered from 0"
                                   : "fits no test");
    return PZ_OK;
}

pz_status pz_mark_submission(const pz_exam *exam, const pz_submission *submission,
                             pz_marking *marking, pz_error *error) {
    *marking = (pz_marking){pz_xcalloc(exam->count, sizeof(pz_outcome)), .count = exam->count};
    PZ_AUTO_FREE findings *found = pz_xcalloc(exam->count, sizeof *found);
    PZ_AUTO_FREE bool *placed = pz_xcalloc(submission->count, sizeof *placed);
    marker self = {exam, submission, marking, found, placed};
    for (size_t i = 0; i < submission->count; i++)
        placed[i] = place_input(&self, &submission->files[i]);
    for (size_t test = 0; test < exam->count; test++) {
        marking->outcomes[test].kind = PZ_VERDICT_MISSING;
        found[test].is_sample = exam->tests[test].is_sample;
    }
    for (size_t i = 0; i < submission->count; i++)
        if (!placed[i])
            PZ_TRY(place_output(&self, i, error));
    const bool passes = passes_secret_tests(found, marking);
    const pz_expected *missing = NULL;
    for (size_t test = 0; test < exam->count; test++) {
        settle_test(&found[test], &exam->tests[test], passes, &marking->outcomes[test]);
        marking->accepted += marking->outcomes[test].kind == PZ_VERDICT_ACCEPTED;
        if (marking->outcomes[test].kind == PZ_VERDICT_MISSING && marking->missing++ == 0)
            missing = &exam->expected[test];
    }
    for (size_t i = 0; i < submission->count && !*marking->doubt.message; i++)
        if (!placed[i])
            PZ_TRY(check_stray(&self, &submission->files[i], missing, error));
    return PZ_OK;
}

void pz_marking_free(pz_marking *marking) {
    for (size_t i = 0; i < marking->count; i++)
        free(marking->outcomes[i].reason);
    free(marking->outcomes);
}
