/* The `verify` command. */
#include <math.h>
#include <time.h>
#include <unistd.h>

#include "base/quantity.h"
#include "cli/command.h"
#include "crunch/deadline.h"
#include "crunch/progress.h"
#include "io/spool.h"
#include "puzzles/puzzle.h"
#include "sched/machine.h"
#include "verify/verify.h"

static const double DEFAULT_RECOMPUTE_SECONDS = 600, LONG_TASK_SECONDS = 10;

/* Nothing is shown during a task, so one that may be long is announced even if no line is due. */
static void show_task(void *context, const pz_recompute_task *task) {
    pz_progress_printer *printer = context;
    const bool is_long = task->seconds >= LONG_TASK_SECONDS;
    if (!pz_progress_printer_due(printer) && (printer->quiet || !is_long))
        return;
    pz_buffer line = {0};
    if (task->extra)
        pz_buffer_puts(&line, "an extra check of ");
    else
        pz_buffer_printf(&line, "%s of %s checked; now ", pz_format_count(task->ended).text,
                         pz_format_amount(task->results, "result").text);
    pz_record_describe(task->record, &line);
    pz_buffer_printf(&line, " by %s", task->method);
    if (is_long)
        pz_buffer_printf(&line, ", for up to %s", pz_format_duration(task->seconds).text);
    pz_progress_printer_show(printer, pz_buffer_text(&line));
    pz_buffer_free(&line);
}

/* The seed changes from run to run, so that a repeated check takes a new sample. */
static pz_status read_recompute_options(const pz_invocation *invocation,
                                        pz_recompute_options *options, pz_error *error) {
    static const char *const dependent[] = {"for", "memory", "seed", "again", "since"};
    if (!pz_invocation_flag(invocation, "recompute")) {
        for (size_t i = 0; i < PZ_COUNT_OF(dependent); i++)
            if (pz_invocation_flag(invocation, dependent[i]))
                return PZ_FAIL(error, PZ_BAD_INPUT, "--%s is for --recompute; give both or neither",
                               dependent[i]);
        return PZ_OK;
    }
    *options =
        (pz_recompute_options){DEFAULT_RECOMPUTE_SECONDS, pz_machine_memory(), (uint64_t)time(NULL),
                               pz_invocation_flag(invocation, "again"), .on_task = show_task};
    double period = INFINITY;
    PZ_TRY(pz_invocation_duration(invocation, "since", &period, error));
    options->since = fmax(pz_time_now() - period, 0);
    PZ_TRY(pz_invocation_duration(invocation, "for", &options->seconds, error));
    PZ_TRY(pz_invocation_size(invocation, "memory", &options->memory, error));
    return pz_invocation_count(invocation, "seed", 0, UINT64_MAX, &options->seed, error);
}

/* The findings are spooled, so that no lock is held while waiting on a pipe. */
static pz_status verify_to_stdout(const pz_invocation *invocation, pz_verify_options *options,
                                  pz_verify_summary *summary, pz_error *error) {
    FILE *spool;
    PZ_TRY(pz_spool_open(&spool, error));
    pz_store *store = NULL;
    pz_status status = pz_invocation_open(invocation, PZ_STORE_VERIFY, &store, error);
    if (status == PZ_OK && options->recompute.seconds > 0)
        pz_invocation_note(invocation, "Recomputing for up to %s. The findings come at the end.",
                           pz_format_duration(options->recompute.seconds).text);
    pz_progress_printer printer = {invocation->quiet,
                                   .redraws = pz_terminal_supports_ansi(STDERR_FILENO)};
    options->recompute.context = &printer;
    if (status == PZ_OK)
        status = pz_verify(store, options, spool, summary, error);
    options->recompute.context = NULL;
    pz_progress_printer_close(&printer);
    pz_store_close(store);
    pz_error spool_error;
    if (pz_spool_copy(spool, stdout, &spool_error) != PZ_OK)
        status = PZ_FAIL(error, PZ_FAILED, "%s", spool_error.message);
    fclose(spool);
    fflush(stdout);
    return status == PZ_DAMAGED ? PZ_DISAGREES : status; /* here, damage is a finding */
}

/* A sentence about so many results, unless there are none. */
static void note_results(const pz_invocation *invocation, const char *before, uint64_t count,
                         const char *after) {
    if (count > 0)
        pz_invocation_note(invocation, "%s %s %s.", before, pz_format_amount(count, "result").text,
                           after);
}

static void note_recomputed(const pz_invocation *invocation, const pz_recompute_summary *summary) {
    note_results(invocation, "Solved", summary->solved, "again by the reference solvers");
    if (summary->proved > 0)
        pz_invocation_note(invocation, "Proved %s to the independent checker.",
                           pz_format_amount(summary->proved, "first solution").text);
    for (size_t i = 0; i < PZ_PUZZLE_COUNT; i++)
        if (summary->rechecked[i] > 0)
            pz_invocation_note(invocation, "Checked %s by a second method, %s%s.",
                               pz_format_amount(summary->rechecked[i], "count").text,
                               summary->rechecked[i] > 1 ? "such as " : "namely ",
                               summary->example[i].message);
    note_results(invocation, "Skipped", summary->known,
                 "that passed before; --again repeats those checks");
    note_results(invocation, "Skipped", summary->too_old, "older than --since");
    note_results(invocation, "No check is needed for", summary->closed, "that a closed form gives");
    if (summary->why_unsaved.message[0])
        pz_invocation_note(invocation, "These checks are not stored: %s.",
                           summary->why_unsaved.message);
    note_results(invocation, "Left", summary->out_of_time,
                 "for lack of time. An unfinished check is not saved, so give a longer --for");
    note_results(invocation, "Left", summary->out_of_reach,
                 "that no method can check, or none within --memory");
    if (summary->out_of_time + summary->out_of_reach > 0 && invocation->arg_count == 0)
        pz_invocation_note(invocation, "With a selector, verify says what is left, and why.");
}

static pz_status summarize(const pz_invocation *invocation, const pz_verify_summary *summary,
                           pz_error *error) {
    if (summary->schema_damaged)
        return PZ_FAIL(
            error, PZ_DISAGREES,
            "the schema is damaged, so nothing else was checked; fix it and verify again");
    if (invocation->arg_count > 0 && summary->results == 0 && summary->damaged == 0)
        return PZ_FAIL(error, PZ_NOT_READY, "%s",
                       summary->cases ? "none of those cases has a result yet; crunch them first"
                                      : "the database holds none of those cases");
    pz_invocation_note(invocation, "Checked %s and %s.",
                       pz_format_amount(summary->results, "result").text,
                       pz_format_amount(summary->lists, "stored list").text);
    if (pz_invocation_flag(invocation, "recompute"))
        note_recomputed(invocation, &summary->recomputed);
    else if (invocation->arg_count > 0)
        pz_invocation_note(invocation, "Nothing was computed again; --recompute does that.");
    if (summary->damaged)
        return PZ_FAIL(
            error, PZ_DISAGREES,
            "found %s; where a line gives no remedy, 'puzzledb drop SELECTOR --results', "
            "sweep it again and crunch",
            pz_format_amount(summary->damaged, "fault").text);
    if (summary->failed)
        return PZ_FAIL(error, PZ_FAILED,
                       "%s could not be made, which does not show that a result is wrong",
                       pz_format_amount(summary->failed, "check").text);
    if (summary->mismatches)
        return PZ_FAIL(error, PZ_DISAGREES, "%s %s",
                       invocation->arg_count ? "those cases are not damaged, but they have"
                                             : "the database is not damaged, but it holds",
                       pz_format_amount(summary->mismatches, "wrong expected answer").text);
    pz_invocation_note(invocation, "Found no fault.");
    return PZ_OK;
}

static pz_status run(pz_invocation *invocation, pz_error *error) {
    PZ_AUTO(pz_selector) selector = {0};
    pz_verify_options options = {.selector = invocation->arg_count > 0 ? &selector : NULL};
    PZ_TRY(read_recompute_options(invocation, &options.recompute, error));
    if (options.selector)
        PZ_TRY(pz_selector_parse(&selector, invocation->args, invocation->arg_count, error));
    pz_verify_summary summary = {0};
    PZ_TRY(verify_to_stdout(invocation, &options, &summary, error));
    return summarize(invocation, &summary, error);
}

const pz_command pz_verify_command = {
    .name = "verify",
    .usage = "[SELECTOR]",
    .summary = "Check the database, or some of its results",
    .description =
        "Checks the file and its schema, decodes every stored list, replays every path, and checks "
        "the first queens solutions, the counts' identities and the sums of units. It prints a "
        "line for each damaged result and for each expected answer that disagrees, and then exits "
        "1.\n"
        "With a selector it checks only the stored cases that match, and says for each which "
        "checks it passed, and which could not be made and why. What passes --recompute is stored, "
        "for the view 'checks', and is not recomputed again.",
    .examples =
        (const pz_example[]){
            {"verify", "check everything that can be checked without solving"},
            {"verify --recompute --for 1h", "also solve again by the plain reference solvers"},
            {"verify --recompute --since 24h", "check what the night has added"},
            {"verify queens n=22 --recompute", "say which checks one result passes"},
            {0},
        },
    .options =
        (const pz_option[]){
            {"recompute", 0, NULL,
             "also solve again, or check large counts by a second method; unpublished results "
             "first",
             NULL},
            {"since", 0, "TIME", "recompute only what finished in this time, such as 12h", NULL},
            {"again", 0, NULL, "recompute also what has passed before", NULL},
            {"for", 0, "TIME", "how long --recompute may take (default: 10m)", NULL},
            {"memory", 0, "SIZE", "how much a second method may use (default: most of it)", NULL},
            {"seed", 0, "N", "repeat a second method's random choices (default: new ones)", NULL},
            {0},
        },
    .max_args = PZ_ANY_NUMBER,
    .run = run,
};
