#include "base/quantity.h"
#include "cli/command.h"
#include "io/spool.h"
#include "verify/verify.h"

static const double DEFAULT_RECOMPUTE_SECONDS = 600;

static pz_status read_time_allowed(const pz_invocation *invocation, double *seconds,
                                   pz_error *error) {
    const bool recompute = pz_invocation_flag(invocation, "recompute");
    if (!recompute && pz_invocation_flag(invocation, "for"))
        return PZ_FAIL(error, PZ_BAD_INPUT, "--for limits --recompute; give both or neither");
    *seconds = recompute ? DEFAULT_RECOMPUTE_SECONDS : 0;
    return pz_invocation_duration(invocation, "for", seconds, error);
}

/* The findings are spooled, so that no lock is held while waiting on a pipe. */
static pz_status audit_to_stdout(pz_store *store, double seconds, pz_verify_summary *summary,
                                 pz_error *error) {
    FILE *spool;
    PZ_TRY(pz_spool_open(&spool, error));
    pz_status status = pz_verify(store, seconds, spool, summary, error);
    pz_error spool_error;
    if (pz_spool_copy(spool, stdout, &spool_error) != PZ_OK)
        status = PZ_FAIL(error, PZ_FAILED, "%s", spool_error.message);
    fclose(spool);
    fflush(stdout);
    return status;
}

static pz_status summarize(const pz_invocation *invocation, const pz_verify_summary *summary,
                           pz_error *error) {
    pz_invocation_note(invocation, "Checked %s and %s.",
                       pz_format_amount(summary->results, "result").text,
                       pz_format_amount(summary->lists, "stored list").text);
    if (pz_invocation_flag(invocation, "recompute"))
        pz_invocation_note(invocation, "Solved %s again by the reference solvers.",
                           pz_format_count(summary->recomputed).text);
    if (summary->not_recomputed)
        pz_invocation_note(invocation,
                           "Left %s beyond those solvers, or beyond the time that --for allows.",
                           pz_format_count(summary->not_recomputed).text);
    if (summary->damaged)
        return PZ_FAIL(
            error, PZ_DISAGREES,
            "found %s; where a line gives no remedy, 'puzzledb drop SELECTOR --results', "
            "sweep it again and crunch",
            pz_format_amount(summary->damaged, "fault").text);
    if (summary->mismatches)
        return PZ_FAIL(error, PZ_DISAGREES, "the database is sound, but it holds %s",
                       pz_format_amount(summary->mismatches, "wrong expected answer").text);
    pz_invocation_note(invocation, "All is sound.");
    return PZ_OK;
}

static pz_status run(pz_invocation *invocation, pz_error *error) {
    double seconds;
    PZ_TRY(read_time_allowed(invocation, &seconds, error));
    pz_store *store;
    PZ_TRY(pz_invocation_open(invocation, PZ_STORE_VERIFY, &store, error));
    pz_verify_summary summary = {0};
    const pz_status status = audit_to_stdout(store, seconds, &summary, error);
    pz_store_close(store);
    PZ_TRY(status);
    return summarize(invocation, &summary, error);
}

const pz_command pz_verify_command = {
    .name = "verify",
    .usage = "",
    .summary = "Audit the database",
    .description =
        "Runs SQLite's integrity check, decodes every stored list, replays every path, and checks "
        "the first queens solutions, the counts' identities and the sums of units. It prints a "
        "line for each damaged result and for each expected answer that disagrees, and then exits "
        "1.",
    .examples =
        (const pz_example[]){
            {"verify", "check everything that can be checked without solving"},
            {"verify --recompute --for 1h", "also solve again by the plain reference solvers"},
            {0},
        },
    .options =
        (const pz_option[]){
            {"recompute", 0, NULL, "also solve again by the reference solvers, quickest first",
             NULL},
            {"for", 0, "TIME", "how long --recompute may take (default: 10m)", NULL},
            {0},
        },
    .run = run,
};
