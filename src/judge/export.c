/* Export turns a dataset into tests, and each test into one or two files of a file set. Only one
 * input's records are in memory at a time, and no lock is held while a file is written. */
#include "judge/export.h"

#include <stdlib.h>
#include <string.h>

#include "answer/answer.h"
#include "answer/dataset.h"
#include "base/memory.h"
#include "io/outfile.h"
#include "io/stream.h"
#include "judge/file_set.h"
#include "package/naming.h"
#include "store/tables/chunks.h"

const char *const pz_layout_names[] = {"kattis", "infoarena", "polygon", NULL};

/* The cases of one test: a whole input or, under a layout, one case of a sweep. */
typedef struct {
    const pz_input *input;
    size_t first, count;
} test;

/* Under a layout, files 2t and 2t + 1 are the input and the answer of test t. */
typedef struct {
    pz_file_set file_set;
    const pz_export_options *options;
    pz_store *store;
    pz_stored_chunks chunks;
    pz_inputs inputs;
    test *tests;
    size_t test_count, test_capacity;
    const pz_input *loaded; /* whose `records` these are */
    pz_records records;
} exporter;

static bool has_layout(const exporter *self) {
    return self->options->layout != PZ_LAYOUT_OWN;
}

static void list_tests(exporter *self) {
    for (size_t i = 0; i < self->inputs.count; i++) {
        const pz_input *input = &self->inputs.items[i];
        const bool split = input->is_sweep && has_layout(self);
        for (size_t first = 0; first < (split ? input->cases : 1); first++) {
            self->tests =
                pz_grow(self->tests, self->test_count, &self->test_capacity, sizeof(test));
            self->tests[self->test_count++] = (test){input, first, split ? 1 : input->cases};
        }
    }
}

/* Naming the files. */

static bool is_sample(const test *named) {
    const char *name = named->input->name;
    return strncmp(name, "sample/", strlen("sample/")) == 0 || strstr(name, "/sample/") ||
           strncmp(pz_base_name(name), "sample", strlen("sample")) == 0;
}

/* Kattis sorts names as text, so all its numbers are as wide as the widest. */
static void name_pair(const exporter *self, bool sample, size_t number, char **pair) {
    const int widest = snprintf(NULL, 0, "%02zu", self->test_count);
    const struct {
        const char *prefix, *input, *answer;
        int width;
    } layouts[] =
        {
            [PZ_LAYOUT_KATTIS] = {sample ? "data/sample/" : "data/secret/", ".in", ".ans", widest},
            [PZ_LAYOUT_INFOARENA] = {"grader_test", ".in", ".ok", 1},
            [PZ_LAYOUT_POLYGON] = {"tests/", "", ".a", 2},
        },
      *names = &layouts[self->options->layout];
    pair[0] = pz_xasprintf("%s%0*zu%s", names->prefix, names->width, number, names->input);
    pair[1] = pz_xasprintf("%s%0*zu%s", names->prefix, names->width, number, names->answer);
}

static pz_status name_files(exporter *self, pz_error *error) {
    pz_file_set *file_set = &self->file_set;
    file_set->count = self->test_count * (has_layout(self) ? 2 : 1);
    file_set->names = pz_xcalloc(file_set->count, sizeof *file_set->names);
    size_t samples = 0, others = 0;
    for (size_t i = 0; i < self->test_count; i++) {
        const pz_input *input = self->tests[i].input;
        const bool sample = self->options->layout == PZ_LAYOUT_KATTIS && is_sample(&self->tests[i]);
        if (has_layout(self))
            name_pair(self, sample, sample ? ++samples : ++others, &file_set->names[2 * i]);
        else
            file_set->names[i] =
                input->answer_name ? pz_xstrdup(input->answer_name) : pz_answer_name(input->name);
    }
    const pz_status status = pz_file_set_check_names(file_set, error);
    if (status != PZ_OK)
        pz_error_set(error, "%s; --layout renumbers the tests", error->message);
    return status;
}

/* The names from an archive often start with a folder. Given that same folder, the export would
 * create another inside it and leave the old answers as they are. */
static pz_status check_depth(const exporter *self, pz_error *error) {
    const char *destination = self->options->destination, *name = self->inputs.items[0].name;
    const char *inner = strchr(name, '/');
    if (has_layout(self) || !inner)
        return PZ_OK;
    char *whole = pz_xasprintf("%s/%s", destination, name),
         *shallow = pz_xasprintf("%s%s", destination, inner);
    char *above = pz_xasprintf("%s/../%s", destination, name);
    const bool too_deep = !pz_is_plain_file(whole) && pz_same_file(shallow, above);
    free(above);
    free(shallow);
    free(whole);
    if (too_deep)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "the tests have names such as %s, so their answers belong one folder above "
                       "%s; export to that",
                       name, destination);
    return PZ_OK;
}

/* Writing their contents. */

static pz_status find_answer(exporter *self, const test *wanted, pz_answer *answer,
                             pz_error *error) {
    const pz_export_options *options = self->options;
    if (self->loaded != wanted->input) {
        self->loaded = NULL;
        pz_records_free(&self->records);
        PZ_TRY(pz_dataset_answer(self->store, wanted->input, options->database, &options->max_size,
                                 &self->records, error));
        self->loaded = wanted->input;
    }
    *answer = (pz_answer){
        .records = &self->records.items[wanted->first],
        .count = wanted->count,
        .format = PZ_FORMAT_JUDGE,
        .page = {.language = options->language ? *options->language : wanted->input->language,
                 .limit = UINT64_MAX,
                 .chunks = &self->chunks.source},
    };
    return PZ_OK;
}

/* A judge's test needs the whole of its answer. */
static pz_status require_whole_test(const pz_answer *answer, pz_error *error) {
    if (answer->records->wants != answer->records->key.puzzle->judge_wants)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "a test's answer has the count, which want=first leaves out; sweep without "
                       "it, or export without --layout");
    return PZ_OK;
}

static pz_status check_answers(exporter *self, pz_error *error) {
    pz_answer_size extent = {0};
    for (size_t i = 0; i < self->test_count; i++) {
        const pz_input *input = self->tests[i].input;
        pz_answer answer;
        PZ_TRY(find_answer(self, &self->tests[i], &answer, error));
        pz_status status = has_layout(self) ? require_whole_test(&answer, error) : PZ_OK;
        if (status == PZ_OK)
            status = pz_answer_measure(&answer, &extent, error);
        if (status != PZ_OK) {
            pz_error_prefix(error, "%s/%s", input->dataset, input->name);
            return status;
        }
    }
    return pz_answer_size_check(&extent, self->options->max_size, error);
}

static void write_input(const pz_answer *answer, FILE *out) {
    for (size_t i = 0; i < answer->count; i++) {
        const pz_case *key = &answer->records[i].key;
        if (i == 0 && key->puzzle->write_heading)
            key->puzzle->write_heading(answer->count, out);
        key->puzzle->write_case(key, out);
    }
}

static pz_status write_file(pz_file_set *file_set, size_t file, FILE *out, pz_error *error) {
    exporter *self = (exporter *)file_set;
    pz_answer answer;
    PZ_TRY(find_answer(self, &self->tests[has_layout(self) ? file / 2 : file], &answer, error));
    if (!has_layout(self) || file % 2 == 1)
        return pz_answer_write(&answer, out, error);
    write_input(&answer, out);
    return PZ_OK;
}

static void free_exporter(exporter *self) {
    for (size_t i = 0; i < self->file_set.count; i++)
        free(self->file_set.names[i]);
    free(self->file_set.names);
    free(self->tests);
    pz_records_free(&self->records);
    pz_inputs_free(&self->inputs);
    pz_stored_chunks_free(&self->chunks);
}

pz_status pz_export(pz_store *store, const pz_export_options *options, pz_export_summary *summary,
                    pz_error *error) {
    pz_status status;
    exporter self = {.file_set = {.write = write_file},
                     .options = options,
                     .store = store,
                     .chunks = pz_stored_chunks_of(store),
                     .records = pz_records_empty()};
    PZ_TRY_OUT(pz_dataset_inputs(store, options->dataset, &self.inputs, error));
    list_tests(&self);
    PZ_TRY_OUT(name_files(&self, error));
    PZ_TRY_OUT(check_depth(&self, error));
    PZ_TRY_OUT(check_answers(&self, error));
    summary->files = self.file_set.count;
    status = pz_file_set_write(&self.file_set, options->destination, options->force,
                               &summary->unchanged, error);
out:
    free_exporter(&self);
    return status;
}
