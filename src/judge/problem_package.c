#include "judge/problem_package.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "answer/answer.h"
#include "answer/solve.h"
#include "base/memory.h"
#include "input/input.h"

enum { DEFAULT_OUTPUT_MIB = 8 };

/* Takes `text`. */
static void add_file(pz_problem_files *files, const char *name, const char *comment, char *text) {
    assert(files->count < PZ_MAX_PROBLEM_FILES);
    struct pz_problem_file *file = &files->items[files->count++];
    *file = (struct pz_problem_file){name, .comment = comment};
    pz_buffer_puts(&file->text, text ? text : "");
    free(text);
}

/* Nothing in a database tells two setters' problems apart, so the UUID is random, and pz_revise
 * keeps it. Its version is 8, whose bits are the maker's choice. */
static char *make_yaml(const pz_problem_options *options, uint64_t high, uint64_t low) {
    const pz_problem *problem = options->puzzle->problem;
    pz_buffer yaml = {0};
    if (options->format != PZ_PROBLEM_LEGACY)
        pz_buffer_printf(&yaml, "problem_format_version: %s\ntype: pass-fail\n",
                         pz_problem_format_names[options->format]);
    pz_buffer_printf(&yaml, "name: \"%s\"\n", problem->title);
    pz_buffer_printf(
        &yaml, "uuid: %08" PRIx64 "-%04" PRIx64 "-8%03" PRIx64 "-8%03" PRIx64 "-%012" PRIx64 "\n",
        high >> 32, high >> 16 & 0xffff, high & 0xfff, low >> 52, low << 16 >> 16);

    /* The tools warn when half of a limit is used. BAPCtools allows 1 second unless told otherwise,
     * while problemtools times the solution. */
    const uint64_t output_mib = (uint64_t)(2 * options->largest_answer / (1 << 20)) + 1;
    const uint64_t seconds = (uint64_t)(3 * options->slowest_test) + 1;
    const bool is_slow = seconds > 1 && options->format != PZ_PROBLEM_LEGACY;
    pz_buffer_puts(&yaml, is_slow || output_mib > DEFAULT_OUTPUT_MIB ? "limits:\n" : "");
    if (output_mib > DEFAULT_OUTPUT_MIB)
        pz_buffer_printf(&yaml, "  output: %" PRIu64 "\n", output_mib);
    if (is_slow)
        pz_buffer_printf(&yaml, "  time_limit: %" PRIu64 "\n", seconds);
    return pz_buffer_detach(&yaml);
}

static char *adapt(const pz_problem_options *options, const char *text) {
    return pz_problem_text(options->puzzle->problem, text, options->language, options->style,
                           options->limits);
}

typedef struct {
    pz_stream stream;
    const char *rest;
} text_stream;

static pz_status read_text(pz_stream *stream, uint8_t *into, size_t size, size_t *got,
                           pz_error *error) {
    (void)error;
    text_stream *text = (text_stream *)stream;
    *got = strnlen(text->rest, size);
    memcpy(into, text->rest, *got);
    text->rest += *got;
    return PZ_OK;
}

static pz_status solve_sample(const pz_puzzle *puzzle, pz_records *records, pz_error *error) {
    text_stream sample = {{.name = "the sample", .read = read_text}, puzzle->problem->sample};
    pz_reading reading = {.sink = &records->sink, .puzzle = puzzle};
    PZ_AUTO_PTR(pz_lines) lines = NULL;
    PZ_TRY(pz_lines_open(&sample.stream, &lines, error));
    const pz_status status = pz_read_input(&reading, lines, error);
    pz_buffer_free(&reading.notices);
    PZ_TRY(status);
    PZ_TRY(pz_want_for_format(records, PZ_FORMAT_JUDGE, error));
    return pz_solve(records->items, records->count, &(pz_solve_options){.threads = 1}, error);
}

/* The sample has no number, so that it is never mistaken for one of the dataset's tests. */
static pz_status add_sample(pz_problem_options *options, pz_problem_files *files, pz_error *error) {
    PZ_AUTO(pz_records) records = pz_records_empty();
    PZ_TRY(solve_sample(options->puzzle, &records, error));
    options->puzzle->problem->admit(records.items, records.count, options->limits);
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return PZ_FAIL_ERRNO(error, PZ_FAILED, "cannot write the sample");
    const pz_answer answer = {
        .records = records.items,
        .count = records.count,
        .format = PZ_FORMAT_JUDGE,
        .page = {.language = options->language, .style = options->style, .limit = UINT64_MAX},
    };
    pz_status status = pz_answer_write(&answer, out, error);
    if (fclose(out) != 0 && status == PZ_OK)
        status = PZ_FAIL_ERRNO(error, PZ_FAILED, "cannot write the sample");
    add_file(files, "data/sample/example.in", NULL, pz_xstrdup(options->puzzle->problem->sample));
    add_file(files, "data/sample/example.ans", NULL, text);
    return status;
}

pz_status pz_problem_files_make(pz_problem_options *options, pz_problem_files *files,
                                pz_error *error) {
    const pz_problem *problem = options->puzzle->problem;
    uint64_t uuid[2];
    if (getentropy(uuid, sizeof uuid) != 0)
        return PZ_FAIL_ERRNO(error, PZ_FAILED, "cannot make a UUID");
    if (options->needs_sample)
        PZ_TRY(add_sample(options, files, error));
    add_file(files, "problem.yaml", "#", make_yaml(options, uuid[0], uuid[1]));
    add_file(files, pz_statement_names[options->format], "%", adapt(options, problem->statement));
    add_file(files, "input_validators/validator.c", "//", adapt(options, problem->validator));
    add_file(files, "submissions/accepted/solution.c", "//", adapt(options, problem->solution));
    return PZ_OK;
}

void pz_problem_files_free(pz_problem_files *files) {
    while (files->count > 0)
        pz_buffer_free(&files->items[--files->count].text);
}
