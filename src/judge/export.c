/* A dataset becomes tests, and each test one or two files of a bundle. Only one input's records are
 * in memory at a time, and no lock is held while a file is written. */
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

/* Some cases of an input: all, or under a layout one of a sweep's, which is no judge's input. */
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

static bool has_layout(const exporter *job) {
    return job->options->layout != PZ_LAYOUT_OWN;
}

static void add_test(exporter *job, test added) {
    job->tests = pz_grow(job->tests, job->test_count, &job->test_capacity, sizeof added);
    job->tests[job->test_count++] = added;
}

static void list_tests(exporter *job) {
    for (size_t i = 0; i < job->inputs.count; i++) {
        const pz_input *input = &job->inputs.items[i];
        if (input->is_sweep && has_layout(job))
            for (size_t first = 0; first < input->cases; first++)
                add_test(job, (test){input, first, 1});
        else
            add_test(job, (test){input, 0, input->cases});
    }
}

/* Naming the files. */

static bool is_sample(const test *named) {
    const char *name = named->input->name;
    return strncmp(name, "sample/", strlen("sample/")) == 0 || strstr(name, "/sample/") ||
           strncmp(pz_base_name(name), "sample", strlen("sample")) == 0;
}

/* Kattis sorts names as text, so all its numbers are as wide as the widest. */
static void name_pair(const exporter *job, size_t index, size_t number, char **pair) {
    const int widest = snprintf(NULL, 0, "%02zu", job->test_count);
    const char *group = is_sample(&job->tests[index]) ? "sample" : "secret";
    switch (job->options->layout) {
    case PZ_LAYOUT_KATTIS:
        pair[0] = pz_xasprintf("data/%s/%0*zu.in", group, widest, number);
        pair[1] = pz_xasprintf("data/%s/%0*zu.ans", group, widest, number);
        break;
    case PZ_LAYOUT_INFOARENA:
        pair[0] = pz_xasprintf("grader_test%zu.in", number);
        pair[1] = pz_xasprintf("grader_test%zu.ok", number);
        break;
    default:
        pair[0] = pz_xasprintf("tests/%02zu", number);
        pair[1] = pz_xasprintf("tests/%02zu.a", number);
    }
}

static pz_status name_files(exporter *job, pz_error *error) {
    pz_file_set *file_set = &job->file_set;
    file_set->count = job->test_count * (has_layout(job) ? 2 : 1);
    file_set->names = pz_xcalloc(file_set->count, sizeof *file_set->names);
    size_t samples = 0, others = 0;
    for (size_t i = 0; i < job->test_count; i++) {
        const pz_input *input = job->tests[i].input;
        const bool apart = job->options->layout == PZ_LAYOUT_KATTIS && is_sample(&job->tests[i]);
        if (has_layout(job))
            name_pair(job, i, apart ? ++samples : ++others, &file_set->names[2 * i]);
        else if (input->answer_name)
            file_set->names[i] = pz_xstrdup(input->answer_name);
        else
            file_set->names[i] = pz_answer_name(input->name);
    }
    const pz_status status = pz_file_set_check_names(file_set, error);
    if (status != PZ_OK)
        pz_error_set(error, "%s; --layout numbers the tests afresh", error->message);
    return status;
}

/* The names from an archive often start with a folder. Given that very folder, the export would
 * make another inside it and leave the old answers as they are. */
static pz_status check_depth(const exporter *job, pz_error *error) {
    const char *destination = job->options->destination, *name = job->inputs.items[0].name;
    const char *inner = strchr(name, '/');
    if (has_layout(job) || !inner)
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

/* Filling them. */

static pz_status find_answer(exporter *job, const test *asked, pz_answer *answer, pz_error *error) {
    const pz_export_options *options = job->options;
    if (job->loaded != asked->input) {
        job->loaded = NULL;
        pz_records_free(&job->records);
        PZ_TRY(
            pz_dataset_answer(job->store, asked->input, options->database, &job->records, error));
        job->loaded = asked->input;
    }
    *answer = (pz_answer){
        .records = &job->records.items[asked->first],
        .count = asked->count,
        .format = PZ_FORMAT_JUDGE,
        .page = {.language = options->language ? *options->language : asked->input->language,
                 .limit = UINT64_MAX,
                 .chunks = &job->chunks.source},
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

static pz_status check_answers(exporter *job, pz_error *error) {
    pz_extent extent = {0};
    for (size_t i = 0; i < job->test_count; i++) {
        const pz_input *input = job->tests[i].input;
        pz_answer answer;
        PZ_TRY(find_answer(job, &job->tests[i], &answer, error));
        pz_status status = has_layout(job) ? require_whole_test(&answer, error) : PZ_OK;
        if (status == PZ_OK)
            status = pz_answer_measure(&answer, &extent, error);
        if (status != PZ_OK) {
            pz_error_prefix(error, "%s/%s", input->dataset, input->name);
            return status;
        }
    }
    return pz_extent_check(&extent, job->options->max_size, error);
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
    exporter *job = (exporter *)file_set;
    pz_answer answer;
    PZ_TRY(find_answer(job, &job->tests[has_layout(job) ? file / 2 : file], &answer, error));
    if (!has_layout(job) || file % 2 == 1)
        return pz_answer_write(&answer, out, error);
    write_input(&answer, out);
    return PZ_OK;
}

static void free_exporter(exporter *job) {
    for (size_t i = 0; i < job->file_set.count; i++)
        free(job->file_set.names[i]);
    free(job->file_set.names);
    free(job->tests);
    pz_records_free(&job->records);
    pz_inputs_free(&job->inputs);
    pz_stored_chunks_free(&job->chunks);
}

pz_status pz_export(pz_store *store, const pz_export_options *options, pz_export_summary *summary,
                    pz_error *error) {
    pz_status status;
    exporter job = {.file_set = {.write = write_file},
                    .options = options,
                    .store = store,
                    .chunks = pz_stored_chunks_of(store),
                    .records = pz_records_empty()};
    PZ_TRY_OUT(pz_dataset_inputs(store, options->dataset, &job.inputs, error));
    list_tests(&job);
    PZ_TRY_OUT(name_files(&job, error));
    PZ_TRY_OUT(check_depth(&job, error));
    PZ_TRY_OUT(check_answers(&job, error));
    summary->files = job.file_set.count;
    status = pz_file_set_write(&job.file_set, options->destination, options->force,
                               &summary->unchanged, error);
out:
    free_exporter(&job);
    return status;
}
