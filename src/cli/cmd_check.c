/* puzzledb check: a checker and a validator, for a person or for a judge system.
 *
 * The right answer always comes from the solvers. A protocol also hands over the jury's answer,
 * which is judged like any other: if it is wrong the package is broken, and no contestant is
 * blamed. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "answer/answer.h"
#include "answer/solve.h"
#include "base/escape.h"
#include "base/memory.h"
#include "base/quantity.h"
#include "cli/answer_options.h"
#include "input/case_file.h"
#include "io/outfile.h"
#include "judge/verdict.h"
#include "package/naming.h"

typedef enum { KATTIS, TESTLIB, NO_PROTOCOL } protocol;
static const char *const protocol_names[] = {"kattis", "testlib", NULL};

enum { KATTIS_ACCEPTED = 42, KATTIS_WRONG = 43 };
enum { TESTLIB_ACCEPTED, TESTLIB_WRONG, TESTLIB_PRESENTATION, TESTLIB_FAILED };

typedef struct {
    const char *input, *output;
    const char *jury; /* or NULL */
} paths;

static pz_status read_input(const pz_invocation *invocation, const char *path, pz_case_file *input,
                            pz_error *error) {
    const pz_puzzle *puzzle = NULL;
    if (pz_invocation_flag(invocation, "puzzle"))
        PZ_TRY(pz_puzzle_named(pz_invocation_text(invocation, "puzzle"), &puzzle, error));
    const pz_status status = pz_case_file_read(input, path, puzzle, error);
    if (status == PZ_BAD_INPUT && pz_name_role(path) == PZ_ROLE_ANSWER)
        pz_error_set(error, "%s (it is named like an output, but the input comes first)",
                     error->message);
    return status;
}

static pz_status write_message(const char *path, const char *word, const char *message,
                               pz_error *error) {
    pz_outfile file = {0};
    pz_status status = pz_outfile_open(&file, path, error);
    if (status == PZ_OK) {
        pz_print_line(file.out, "%s: %s", word, message);
        status = pz_outfile_commit(&file, error);
    }
    pz_outfile_close(&file);
    return status;
}

/* Validating an input. */

static pz_status validate(pz_invocation *invocation, protocol chosen, pz_error *error) {
    pz_case_file input = {0};
    pz_status status =
        read_input(invocation, invocation->arg_count ? invocation->args[0] : "-", &input, error);
    if (status == PZ_OK)
        status = pz_case_file_validate(&input, error);
    if (status == PZ_OK && chosen == NO_PROTOCOL)
        printf("valid: %s of %s\n", pz_format_amount(input.records.count, "case").text,
               input.records.items[0].key.puzzle->name);
    if (chosen == KATTIS && (status == PZ_OK || status == PZ_BAD_INPUT))
        invocation->exit_status = status == PZ_OK ? KATTIS_ACCEPTED : KATTIS_WRONG;
    pz_case_file_free(&input);
    return status;
}

/* Judging an output. */

static pz_status judge_file(const char *path, const pz_records *truth, pz_verdict *verdict,
                            pz_error *error) {
    pz_stream *stream = NULL;
    pz_status status = pz_stream_open(path, &stream, error);
    if (status == PZ_OK)
        status = pz_judge_output(stream, truth, verdict, error);
    pz_stream_close(stream);
    return status;
}

/* Packages whose checker needs no answers often hold empty ones. */
static pz_status check_jury(const char *path, const pz_records *truth, pz_error *error) {
    pz_verdict verdict;
    PZ_TRY(judge_file(path, truth, &verdict, error));
    if (verdict.kind == PZ_VERDICT_ACCEPTED || verdict.empty)
        return PZ_OK;
    return PZ_FAIL(error, PZ_DISAGREES, "the jury's answer is %s: %s",
                   pz_verdict_name(verdict.kind), verdict.reason.message);
}

/* With a jury, the output is a contestant's, whose program may well have written none. */
static pz_status judge(const pz_invocation *invocation, const paths *files, pz_verdict *verdict,
                       pz_error *error) {
    const bool absent = strcmp(files->output, "-") != 0 && access(files->output, F_OK) != 0;
    if (absent && !files->jury)
        return PZ_FAIL_ERRNO(error, PZ_BAD_INPUT, "cannot read %s", files->output);
    if (strcmp(files->input, "-") == 0 && strcmp(files->output, "-") == 0)
        return PZ_FAIL(error, PZ_BAD_INPUT, "the input and the output cannot both be stdin");

    pz_status status;
    pz_case_file input = {0};
    pz_records *truth = &input.records;
    const pz_solve_options options = {.on_estimate =
                                          invocation->quiet ? NULL : pz_warn_of_long_wait};
    PZ_TRY_OUT(read_input(invocation, files->input, &input, error));
    PZ_TRY_OUT(pz_want_for_format(truth, PZ_FORMAT_JUDGE, error));
    PZ_TRY_OUT(pz_solve(truth->items, truth->count, &options, error));
    if (files->jury)
        PZ_TRY_OUT(check_jury(files->jury, truth, error));
    if (absent) {
        verdict->kind = PZ_VERDICT_MISSING;
        pz_error_set(&verdict->reason, "there is no file %s", files->output);
        goto out;
    }
    PZ_TRY_OUT(judge_file(files->output, truth, verdict, error));
    if (verdict->kind == PZ_VERDICT_ACCEPTED)
        pz_error_set(&verdict->reason, "%s", pz_format_amount(truth->count, "case").text);
out:
    pz_case_file_free(&input);
    return status;
}

/* Judges, and writes the verdict to `report`; a failure too, if that is a judge system's file. */
static pz_status judge_and_report(const pz_invocation *invocation, const paths *files,
                                  const char *report, pz_verdict_kind *kind, pz_error *error) {
    pz_verdict verdict;
    const pz_status status = judge(invocation, files, &verdict, error);
    if (status != PZ_OK) {
        if (report && strcmp(report, "-") != 0)
            write_message(report, "the checker failed", error->message, &(pz_error){0});
        return status;
    }
    *kind = verdict.kind;
    PZ_TRY(write_message(report ? report : "/dev/stderr", pz_verdict_name(verdict.kind),
                         verdict.reason.message, error));
    error->message[0] = '\0';
    return PZ_OK;
}

static pz_status check_without_protocol(const pz_invocation *invocation, pz_error *error) {
    if (invocation->arg_count != 2)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "expected 'puzzledb check INPUT [OUTPUT]'; a judge system's call needs "
                       "--protocol kattis or testlib");
    const paths files = {.input = invocation->args[0], .output = invocation->args[1]};
    pz_verdict_kind kind;
    PZ_TRY(judge_and_report(invocation, &files, "-", &kind, error));
    return kind == PZ_VERDICT_ACCEPTED ? PZ_OK : PZ_DISAGREES;
}

/* Any further arguments are the package's validator flags, which change nothing here. */
static pz_status check_for_kattis(pz_invocation *invocation, pz_error *error) {
    if (invocation->arg_count < 3 || !*invocation->args[2])
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "expected 'INPUT ANSWER FEEDBACK_DIR < OUTPUT' to judge an output, or "
                       "'< INPUT' to validate an input");
    const paths files = {.input = invocation->args[0], .output = "-", .jury = invocation->args[1]};
    char *report = pz_xasprintf("%s/judgemessage.txt", invocation->args[2]);
    pz_verdict_kind kind;
    const pz_status status = judge_and_report(invocation, &files, report, &kind, error);
    if (status == PZ_OK)
        invocation->exit_status = kind == PZ_VERDICT_ACCEPTED ? KATTIS_ACCEPTED : KATTIS_WRONG;
    free(report);
    return status;
}

static pz_status check_for_testlib(pz_invocation *invocation, pz_error *error) {
    if (invocation->arg_count < 3 || invocation->arg_count > 4)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "expected 'INPUT OUTPUT ANSWER [REPORT]' to judge an output, or '< INPUT' "
                       "to validate an input");
    const paths files = {
        .input = invocation->args[0], .output = invocation->args[1], .jury = invocation->args[2]};
    const char *report = invocation->arg_count == 4 ? invocation->args[3] : NULL;
    pz_verdict_kind kind;
    PZ_TRY(judge_and_report(invocation, &files, report, &kind, error));
    if (kind != PZ_VERDICT_ACCEPTED)
        invocation->exit_status = kind == PZ_VERDICT_WRONG ? TESTLIB_WRONG : TESTLIB_PRESENTATION;
    return PZ_OK;
}

static pz_status run_check(pz_invocation *invocation, pz_error *error) {
    const protocol chosen = pz_invocation_choice(invocation, "protocol", NO_PROTOCOL);
    if (invocation->arg_count == 1 || (invocation->arg_count == 0 && chosen != NO_PROTOCOL))
        return validate(invocation, chosen, error);
    if (chosen == NO_PROTOCOL)
        return check_without_protocol(invocation, error);
    return chosen == KATTIS ? check_for_kattis(invocation, error)
                            : check_for_testlib(invocation, error);
}

/* To testlib, our usual 2 would mean that the contestant's output is malformed. */
static int32_t failure_status(const pz_invocation *invocation) {
    return pz_invocation_choice(invocation, "protocol", NO_PROTOCOL) == TESTLIB ? TESTLIB_FAILED
                                                                                : 0;
}

const pz_command pz_check_command = {
    .name = "check",
    .usage = "INPUT [OUTPUT]",
    .summary = "Judge an output, or validate an input",
    .description =
        "With OUTPUT, solves INPUT and explains the output's first fault; the exit status is 1 if "
        "there is one. Without, validates INPUT against the judge's own layout and limits; the "
        "exit "
        "status is 2 if it breaks them. No database is needed.\n"
        "With --protocol, the arguments and exit statuses are that judge system's. For kattis: "
        "INPUT "
        "ANSWER FEEDBACK_DIR with the output on stdin, giving 42 or 43. For testlib: INPUT OUTPUT "
        "ANSWER [REPORT], giving 0, 1, 2 or 3. With no arguments, either validates stdin.",
    .examples =
        (const pz_example[]){
            {"check 1.in alice/1.out", "what is wrong with this output?"},
            {"check 1.in", "would the judge set this test?"},
            {"check --protocol testlib 1.in 1.out 1.ans", "as a Polygon checker"},
            {0},
        },
    .options =
        (const pz_option[]){
            {"protocol", 0, "NAME", "use a judge system's arguments and exit statuses",
             protocol_names},
            {"puzzle", 0, "NAME", "read INPUT as this puzzle's, whatever it looks like", NULL},
            {0},
        },
    .max_args = PZ_ANY_NUMBER,
    .run = run_check,
    .failure_status = failure_status,
};
