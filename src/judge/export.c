/* Export turns a dataset into tests, and each test into one or two files of a file set. Only one
 * input's records are in memory at a time, and no lock is held while a file is written. */
#include "judge/export.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>

#include "answer/answer.h"
#include "answer/dataset.h"
#include "answer/input_writer.h"
#include "base/memory.h"
#include "base/quantity.h"
#include "io/outfile.h"
#include "judge/file_set.h"
#include "judge/matching.h"
#include "package/package.h"
#include "store/tables/chunks.h"

/* More than an answer takes for one case, apart from its list of boards. */
enum { MAX_CASE_BYTES = 512 };

enum { SLOW_SECONDS = 60 }; /* more than a judge would give a solution */

/* What one of the tests' files holds. */
typedef struct {
    const pz_test *test;
    bool is_input;
} test_file;

typedef struct {
    pz_file_set file_set; /* the tests' files, then a package's others */
    test_file *test_files;
    size_t test_file_count;
    char *top; /* the folder of a zipped package, with its slash; or "" */
    pz_export_options options;
    pz_store *store;
    pz_stored_chunks chunks;
    pz_inputs inputs;
    pz_tests tests;
    pz_error mix, first_outside; /* "" unless the puzzles are mixed, or a test is past a limit */
    size_t outside_limits;
    const pz_input *model; /* the last whose answer file ruled out a style, or else the first */
    uint32_t styles;       /* a bit for each that all the answer files may be in */
    pz_problem_options problem;
    pz_problem_files problem_files;
    const pz_input *loaded; /* whose `records` these are */
    pz_records records;
} exporter;

static bool has_layout(const exporter *self) {
    return self->options.layout != PZ_LAYOUT_OWN;
}

static bool is_package(const exporter *self) {
    return self->options.package != PZ_NO_PROBLEM;
}

static bool shows_answer(const exporter *self, const pz_test *test) {
    return !self->options.handout || test->is_sample;
}

/* Naming the files. */

static void add_name(exporter *self, const char *name) {
    pz_file_set_add(&self->file_set, pz_xasprintf("%s%s", self->top, name), &self->file_set.count);
}

static void add_test_file(exporter *self, const pz_test *test, bool is_input) {
    self->test_files[self->test_file_count++] = (test_file){test, is_input};
    add_name(self, is_input ? test->input_name : test->answer_name);
}

static bool is_in_destination(const exporter *self, const char *name) {
    PZ_AUTO_FREE char *path = pz_xasprintf("%s/%s", self->options.destination, name);
    return pz_is_plain_file(path);
}

static pz_status name_tests(exporter *self, pz_error *error) {
    for (size_t i = 0; i < self->tests.count; i++) {
        const pz_test *test = &self->tests.items[i];
        if (has_layout(self) || self->options.handout)
            add_test_file(self, test, true);
        if (shows_answer(self, test))
            add_test_file(self, test, false);
        else if (test->input->is_sweep && !has_layout(self))
            return PZ_FAIL(error, PZ_BAD_INPUT,
                           "%s is a sweep; give a --layout, which makes a test of each case",
                           test->input->name);
    }
    const pz_status status = pz_file_set_check_names(&self->file_set, error);
    if (status != PZ_OK && !has_layout(self))
        pz_error_set(error, "%s; --layout renumbers the tests", error->message);
    return status;
}

/* An earlier export may have had any layout, so every file that is named like an answer counts. */
static pz_status check_no_secrets(const exporter *self, pz_error *error) {
    const char *destination = self->options.destination;
    struct stat info;
    if (!self->options.handout || stat(destination, &info) != 0 || !S_ISDIR(info.st_mode))
        return PZ_OK;
    PZ_CLEANUP(pz_package_close) pz_package folder = {.keep_all = true};
    PZ_TRY(pz_package_open(&folder, destination, error));
    for (size_t i = 0; i < folder.count; i++) {
        const pz_member *member = &folder.members[i];
        if (member->is_file && pz_kind_of_name(member->name) == PZ_NAMED_OUTPUT &&
            !pz_file_set_has(&self->file_set, member->name))
            return PZ_FAIL(error, PZ_BAD_INPUT,
                           "%s holds %s, which may be an answer that a handout must not give away; "
                           "choose another destination",
                           destination, member->name);
    }
    return PZ_OK;
}

/* The names from an archive often start with a folder. Given that same folder, the export would
 * create another inside it and leave the old answers as they are. */
static pz_status check_depth(const exporter *self, pz_error *error) {
    const char *destination = self->options.destination, *name = self->inputs.items[0].name;
    const char *inner = strchr(name, '/');
    if (has_layout(self) || !inner)
        return PZ_OK;
    PZ_AUTO_FREE char *whole = pz_xasprintf("%s/%s", destination, name);
    PZ_AUTO_FREE char *shallow = pz_xasprintf("%s%s", destination, inner);
    PZ_AUTO_FREE char *above = pz_xasprintf("%s/../%s", destination, name);
    if (!pz_is_plain_file(whole) && pz_same_file(shallow, above))
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "the tests have names such as %s, so their answers belong one folder above "
                       "%s; export to that",
                       name, destination);
    return PZ_OK;
}

/* Reading the tests. */

static pz_status find_answer(exporter *self, const pz_test *test, pz_answer *answer,
                             pz_error *error) {
    const pz_export_options *options = &self->options;
    const pz_answer_format format = shows_answer(self, test) ? options->format : PZ_FORMAT_INPUT;
    if (self->loaded != test->input) {
        self->loaded = NULL;
        pz_records_free(&self->records);
        PZ_TRY(pz_dataset_answer(self->store, test->input, format, options->database,
                                 &self->records, error));
        self->loaded = test->input;
    }
    *answer = (pz_answer){
        .records = &self->records.items[test->first],
        .count = test->count,
        .format = format,
        .page = {.language = options->language ? *options->language : test->input->language,
                 .style = options->style ? *options->style : test->input->style,
                 .limit = UINT64_MAX,
                 .chunks = &self->chunks.source},
    };
    return PZ_OK;
}

static void note_test(exporter *self, const pz_test *test, const pz_answer *answer) {
    const pz_puzzle *puzzle = answer->records->key.puzzle;
    if (!self->problem.puzzle)
        self->problem.puzzle = puzzle;
    if (puzzle != self->problem.puzzle && !*self->mix.message)
        pz_error_set(
            &self->mix, "the dataset mixes puzzles: %s is %s and %s is %s, but a problem has one",
            self->inputs.items->name, self->problem.puzzle->name, test->input->name, puzzle->name);
    const char *why = NULL;
    for (size_t i = 0; i < answer->count && !why; i++)
        if ((why = puzzle->beyond_judge(&answer->records[i].key)) && self->outside_limits++ == 0)
            pz_error_set(&self->first_outside, "%s (case %zu of %s): %s", test->input_name,
                         test->first + i + 1, test->input->name, why);
}

/* One solution has to answer all of a package's tests. So they follow one answer file, and the
 * limits are widened to each of them. */
static pz_status admit_test(exporter *self, const pz_input *input, const pz_answer *answer,
                            pz_error *error) {
    const pz_problem *problem = self->problem.puzzle->problem;
    if (*self->mix.message)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "%s; ingest each puzzle's tests as a dataset of its own", self->mix.message);
    if (!problem)
        return PZ_FAIL(error, PZ_BAD_INPUT, "its puzzle has no package; leave out --package");
    if (!self->problem.limits->name)
        memcpy(self->problem.limits, problem->limits, sizeof problem->limits);
    if (answer->count > 1 && self->problem.puzzle->one_case_per_input)
        return PZ_FAIL(
            error, PZ_BAD_INPUT,
            "the package's statement allows one case in a file; drop this test, or export "
            "the tests alone, with --layout kattis to a new folder");
    problem->admit(answer->records, answer->count, self->problem.limits);
    double seconds = 0;
    for (size_t i = 0; i < answer->count; i++)
        seconds += problem->seconds(&answer->records[i]);
    self->problem.slowest_test = MAX(self->problem.slowest_test, seconds);
    if (!input->answer_name)
        return PZ_OK;
    const pz_input *model = self->model ? self->model : input;
    const uint32_t styles = self->styles;
    if (problem->possible_styles)
        self->styles &= problem->possible_styles(&answer->records->key, input->style);
    self->model = self->styles != styles ? input : model;
    const bool by_language = !self->options.language && input->language != model->language;
    if (by_language || (!self->options.style && !self->styles))
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "%s and %s are written differently, but a problem has one output format; "
                       "choose it with %s",
                       model->answer_name, input->answer_name, by_language ? "--lang" : "--style");
    return PZ_OK;
}

static pz_status check_answer(exporter *self, const pz_test *test, const pz_answer *answer,
                              pz_answer_size *extent, pz_error *error) {
    if (has_layout(self) || self->options.handout)
        PZ_TRY(pz_require_judge_cases(answer->records, answer->count, error));
    if (has_layout(self) && answer->format == PZ_FORMAT_JUDGE &&
        answer->records->wants != answer->records->key.puzzle->judge_wants)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "a test's answer has the count, which want=first leaves out; sweep without "
                       "it, or export without --layout");
    const double before = extent->bytes;
    PZ_TRY(pz_answer_measure(answer, extent, error));
    const double bytes = extent->bytes - before + (double)answer->count * MAX_CASE_BYTES;
    self->problem.largest_answer = MAX(self->problem.largest_answer, bytes);
    note_test(self, test, answer);
    return is_package(self) ? admit_test(self, test->input, answer, error) : PZ_OK;
}

static pz_status check_answers(exporter *self, pz_error *error) {
    pz_answer_size extent = {0};
    for (size_t i = 0; i < self->tests.count; i++) {
        const pz_test *test = &self->tests.items[i];
        pz_answer answer;
        PZ_TRY(find_answer(self, test, &answer, error));
        const pz_status status = check_answer(self, test, &answer, &extent, error);
        if (status != PZ_OK) {
            pz_error_prefix(error, "%s/%s", test->input->dataset, test->input->name);
            return status;
        }
    }
    return pz_answer_size_check(&extent, self->options.max_size, error);
}

/* A problem package. */

/* The judges' tools reject an example that repeats a test, and for queens every valid input may be
 * a test. So such a test becomes the sample instead. */
static pz_status use_test_as_example(exporter *self, pz_error *error) {
    const char *sample = self->problem.puzzle->problem->sample;
    for (pz_test *test = self->tests.items;
         self->problem.needs_sample && test < self->tests.items + self->tests.count; test++) {
        FILE *example = fmemopen((void *)sample, strlen(sample), "r");
        if (!example)
            return PZ_FAIL_ERRNO(error, PZ_FAILED, "cannot read the example");
        bool same = false;
        self->test_files[0] = (test_file){test, true};
        const pz_status status = pz_file_set_compare(&self->file_set, 0, example, &same, error);
        fclose(example);
        PZ_TRY(status);
        if (same)
            pz_test_make_sample(test);
        self->problem.needs_sample = !same;
    }
    return PZ_OK;
}

static pz_status make_problem(exporter *self, pz_revision *revision, pz_error *error) {
    size_t samples = 0;
    for (size_t i = 0; i < self->tests.count; i++)
        samples += self->tests.items[i].is_sample;
    if (samples == self->tests.count)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "the dataset has only samples; a problem needs a secret test too");
    pz_problem_options *problem = &self->problem;
    problem->format = self->options.package;
    problem->needs_sample = samples == 0;
    const pz_input *model = self->model ? self->model : self->inputs.items;
    problem->language = self->options.language ? *self->options.language : model->language;
    problem->style =
        self->options.style ? *self->options.style : (pz_answer_style)__builtin_ctz(self->styles);
    self->options.language = &problem->language;
    self->options.style = &problem->style;
    if (self->tests.count > 1) /* one must stay secret */
        PZ_TRY(use_test_as_example(self, error));
    PZ_TRY(pz_problem_files_make(problem, &self->problem_files, error));
    PZ_TRY(name_tests(self, error));
    for (size_t i = 0; i < self->problem_files.count; i++)
        add_name(self, self->problem_files.items[i].name);
    return pz_revise(self->options.destination, self->top, problem->format, &self->problem_files,
                     revision, error);
}

/* Writing the files. */

static pz_status write_file(pz_file_set *set, size_t file, FILE *out, pz_error *error) {
    exporter *self = (exporter *)set;
    const test_file *part = &self->test_files[file];
    if (!part->test) {
        const pz_buffer *text = &self->problem_files.items[file - self->test_file_count].text;
        fwrite(text->data, 1, text->size, out);
        return PZ_OK;
    }
    pz_answer answer;
    PZ_TRY(find_answer(self, part->test, &answer, error));
    if (part->is_input)
        answer.format = PZ_FORMAT_INPUT;
    const pz_puzzle *puzzle = answer.records->key.puzzle;
    if (!part->is_input || !puzzle->one_case_per_input)
        return pz_answer_write(&answer, out, error);
    for (size_t i = 0; i < answer.count; i++) /* a course's test may be a column of cases */
        puzzle->write_case(&answer.records[i].key, out);
    return PZ_OK;
}

/* Lists what an earlier export left in the destination. A handout may not lie among it. */
static pz_status find_leftovers(exporter *self, pz_buffer *names, pz_error *error) {
    enum { MAX_NAMED = 20 };
    pz_file_set *set = &self->file_set;
    if (has_layout(self))
        pz_layout_find_others(self->options.layout, self->options.destination, set);
    for (pz_problem_format format = 0; is_package(self) && format < PZ_NO_PROBLEM; format++)
        if (format != self->options.package && is_in_destination(self, pz_statement_names[format]))
            pz_file_set_add(set, pz_xstrdup(pz_statement_names[format]), &set->obsolete);
    for (size_t i = 0; i < set->obsolete && i < MAX_NAMED; i++)
        pz_buffer_printf(names, "%s%s", i > 0 ? ", " : "", set->names[set->count + i]);
    if (set->obsolete > MAX_NAMED)
        pz_buffer_printf(names, " and %s more", pz_format_count(set->obsolete - MAX_NAMED).text);
    if (self->options.handout && set->obsolete > 0)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "%s holds files that are not part of this handout (%s); choose another "
                       "destination",
                       self->options.destination, pz_buffer_text(names));
    return PZ_OK;
}

/* Kattis's formats define a zipped package as one folder, which has the zip's name. */
static char *top_folder(const pz_export_options *options) {
    if (options->package == PZ_NO_PROBLEM || !pz_is_zip_name(options->destination))
        return pz_xstrdup("");
    const char *name = pz_base_name(options->destination);
    return pz_xasprintf("%.*s/", (int)(strrchr(name, '.') - name), name);
}

pz_status pz_export(pz_store *store, const pz_export_options *options, pz_export_summary *summary,
                    pz_error *error) {
    assert(options->package == PZ_NO_PROBLEM || options->layout == PZ_LAYOUT_KATTIS);
    pz_status status;
    exporter self = {.file_set = {.write = write_file},
                     .top = top_folder(options),
                     .options = *options,
                     .styles = UINT32_MAX,
                     .store = store,
                     .chunks = pz_stored_chunks_of(store),
                     .records = pz_records_empty()};
    PZ_TRY_OUT(pz_dataset_inputs(store, options->dataset, &self.inputs, error));
    self.tests = pz_layout_tests(options->layout, &self.inputs);
    self.test_files = pz_xcalloc(2 * self.tests.count + PZ_MAX_PROBLEM_FILES, sizeof(test_file));
    PZ_TRY_OUT(check_depth(&self, error));
    if (!is_package(&self)) /* a package's names depend on what its tests hold */
        PZ_TRY_OUT(name_tests(&self, error));
    PZ_TRY_OUT(check_no_secrets(&self, error));
    PZ_TRY_OUT(check_answers(&self, error));
    if (is_package(&self))
        PZ_TRY_OUT(make_problem(&self, &summary->revision, error));
    PZ_TRY_OUT(find_leftovers(&self, &summary->leftovers, error));
    summary->files = self.file_set.count;
    summary->leftover_count = self.file_set.obsolete;
    self.file_set.removes = is_package(&self);
    PZ_TRY_OUT(pz_file_set_write(&self.file_set, options->destination, options->force,
                                 &summary->unchanged, error));
    if (self.problem.slowest_test > SLOW_SECONDS)
        options->warn("warning: the package's solution may take %s for a test; write a faster one, "
                      "or drop the largest tests",
                      pz_format_duration(self.problem.slowest_test).text);
    if (has_layout(&self) && *self.mix.message)
        options->warn("warning: %s", self.mix.message);
    if (has_layout(&self) && !is_package(&self) && self.outside_limits > 0)
        options->warn(
            "warning: a validator would reject %s as outside the judge's limits; the first is %s",
            pz_format_amount(self.outside_limits, "test").text, self.first_outside.message);
out:
    free(self.top);
    free(self.test_files);
    pz_file_set_free(&self.file_set);
    pz_problem_files_free(&self.problem_files);
    pz_tests_free(&self.tests);
    pz_records_free(&self.records);
    pz_inputs_free(&self.inputs);
    pz_stored_chunks_free(&self.chunks);
    return status;
}
