/* Nothing says how long a reference solver will take, and one slow case must not use up the time
 * of a thousand quick ones. So the work goes in rounds: each task gets a slice of time, and those
 * that overrun it try again in the next round, with a slice eight times as long. A task is the
 * reference solver for one result, the proof of a first answer that it cannot reach, the second
 * method for the counts of one job that it has not confirmed, or that for the distinct counts of
 * one board.
 *
 * The counts of one job share a slice of the reference solver's time. A large board has hundreds,
 * nearly all beyond that solver, and with a slice each the second method would never get a turn.
 *
 * The results that nobody has published have all their rounds before the others. A count that has
 * passed the second method gets more of the reference solver's time only after both. */
#include "verify/recompute.h"

#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>

#include "base/clock.h"
#include "base/memory.h"
#include "puzzles/puzzle.h"
#include "puzzles/sequence.h"
#include "store/stats.h"
#include "store/tables/checks.h"
#include "store/tables/jobs.h"
#include "verify/check_log.h"

static const double FIRST_SLICE = 0.1, GROWTH = 8, MAX_SECONDS = 1e8;

typedef enum { UNPUBLISHED, OTHERS, CONFIRMED, PARTS } part;

typedef struct {
    pz_findings *findings;
    const pz_recompute_options *options;
    pz_recomputed *states; /* for each of the findings' results */
    double deadline, slice;
    size_t overran;          /* tasks of this round that a longer slice may let finish */
    part part;               /* the results that these rounds are for */
    uint64_t results, ended; /* that are to be checked, and whose every value has an outcome */
    pz_check_log log;
} rounds;

static pz_stop overrun;

static void on_alarm(int signal_number) {
    (void)signal_number;
    pz_stop_raise(&overrun);
}

/* 0 turns it off. */
static void set_alarm(double seconds) {
    const int64_t microseconds = (int64_t)ceil(seconds * 1e6);
    const struct itimerval timer = {.it_value = {microseconds / 1000000, microseconds % 1000000}};
    atomic_store(&overrun.raised, false);
    setitimer(ITIMER_REAL, &timer, NULL);
}

static double time_left(const rounds *work) {
    return fmin(work->deadline - pz_clock_now(), MAX_SECONDS);
}

static pz_recomputed *state_of(const rounds *work, const pz_checked *checked) {
    return &work->states[checked - work->findings->results];
}

/* The wants of a result that these rounds have yet to confirm by the reference solver. */
static uint32_t open_wants(const rounds *work, const pz_checked *checked) {
    const pz_recomputed *state = state_of(work, checked);
    const uint32_t open =
        state->too_old ? 0 : pz_record_known(&checked->record) & ~(state->solved | state->known);
    if (work->part == CONFIRMED)
        return open;
    if (state->goes_first != (work->part == UNPUBLISHED))
        return 0;
    return state->last[PZ_FOR_COUNT].passed ? open & ~(uint32_t)PZ_WANT_COUNT : open;
}

static bool is_open(const rounds *work, const pz_checked *checked) {
    return state_of(work, checked)->unchecked != 0;
}

static void begin_task(rounds *work, const pz_checked *checked, const char *method,
                       double seconds) {
    const pz_recompute_options *options = work->options;
    const pz_recompute_task task = {&checked->record,        method,      seconds,
                                    !is_open(work, checked), work->ended, work->results};
    pz_check_log_save(&work->log, seconds);
    if (options->on_task)
        options->on_task(options->context, &task);
    set_alarm(seconds);
}

/* A NULL method is a disagreement, which ends all the checks of a result. */
static void log_outcome(rounds *work, const pz_checked *checked, uint32_t want,
                        const char *method) {
    pz_recomputed *state = state_of(work, checked);
    const bool was_open = is_open(work, checked);
    state->unchecked &= method ? ~want : 0;
    work->ended += was_open && !is_open(work, checked);
    state->disagreed |= !method;
    if (!method || !checked->damaged)
        pz_check_log_add(&work->log, &checked->record, want, method);
}

/* A list needs no more than its count: the check of its chunks has found that many legal boards, in
 * order. */
static pz_status solve_again(rounds *work, pz_checked *checked, pz_error *error) {
    const pz_record *record = &checked->record;
    pz_recomputed *state = state_of(work, checked);
    const uint32_t wants = open_wants(work, checked) & ~(uint32_t)PZ_WANT_DISTINCT;
    if (state->reference_ended || wants == 0)
        return PZ_OK;
    const double slice = work->slice / (double)(state->other_counts + 1);
    const double left = time_left(work), seconds = fmin(slice, left);
    if (seconds <= 0)
        return PZ_OK;
    pz_result plain = {0};
    begin_task(work, checked, "the reference solver", seconds);
    const pz_status status =
        record->key.puzzle->reference(&record->key, wants, &overrun, &plain, error);
    set_alarm(0);
    state->reference_ended = status == PZ_OK;
    uint32_t solved = pz_result_wants(&plain) & wants; /* a stop may leave the first answer */
    state->solved |= solved;
    work->overran += status == PZ_STOPPED && slice < left;
    pz_error fault;
    if (pz_result_compare(&record->result, &plain, "the reference solver", &fault) != PZ_OK) {
        pz_findings_damage(work->findings, record, "%s", fault.message);
        state->reference_ended = true;
        log_outcome(work, checked, 0, NULL);
    }
    for (; solved && !state->disagreed; solved &= solved - 1)
        log_outcome(work, checked, solved & -solved, pz_reference_method(solved & -solved));
    pz_result_free(&plain);
    return status == PZ_STOPPED ? PZ_OK : status;
}

static pz_status prove_first(rounds *work, pz_checked *checked, pz_error *error) {
    const pz_record *record = &checked->record;
    pz_recomputed *state = state_of(work, checked);
    const double left = time_left(work);
    if (!pz_needs_proof(record, state) || state->proved || checked->damaged || left <= 0)
        return PZ_OK;
    begin_task(work, checked, "a proof", fmin(work->slice, left));
    const pz_status status =
        record->key.puzzle->prove_first(record, &state->proof_steps, &overrun, error);
    set_alarm(0);
    state->proved = status == PZ_OK;
    work->overran += status == PZ_STOPPED && work->slice < left;
    if (status == PZ_DISAGREES)
        pz_findings_damage(work->findings, record, "%s", error->message);
    else if (status != PZ_OK)
        return status == PZ_STOPPED ? PZ_OK : status;
    log_outcome(work, checked, PZ_WANT_FIRST, state->proved ? PZ_PROOF_METHOD : NULL);
    return PZ_OK;
}

static bool needs_recheck(const rounds *work, pz_recheck which, const pz_checked *checked) {
    return checked->record.key.puzzle->recheck && !checked->damaged &&
           !state_of(work, checked)->last[which].ended &&
           (open_wants(work, checked) & pz_rechecks[which].want);
}

static void record_recheck(rounds *work, pz_recheck which, pz_checked *checked,
                           const pz_check *check, bool ended) {
    pz_attempt *last = &state_of(work, checked)->last[which];
    free(last->note);
    *last = (pz_attempt){ended, check->outcome == PZ_CHECK_PASSED, pz_xstrdup(check->note.message)};
    if (last->passed)
        log_outcome(work, checked, pz_rechecks[which].want, pz_rechecks[which].passed);
    if (check->outcome == PZ_CHECK_DISAGREES) {
        log_outcome(work, checked, 0, NULL);
        pz_findings_damage(work->findings, &checked->record, "%s (--seed %" PRIu64 ")",
                           check->note.message, work->options->seed);
    }
}

/* For counts that share `stored`, which may be empty. */
static pz_status call_recheck(rounds *work, pz_recheck which, const pz_stored_job *stored,
                              pz_checked **counts, size_t count, pz_error *error) {
    const double left = time_left(work), seconds = fmin(work->slice, left);
    if (seconds <= 0)
        return PZ_OK;
    const pz_record **records = pz_xcalloc(count, sizeof(pz_record *));
    pz_check *checks = pz_xcalloc(count, sizeof *checks);
    const pz_checked *shown = counts[0];
    for (size_t i = 0; i < count; i++) {
        records[i] = &counts[i]->record;
        shown = is_open(work, shown) ? shown : counts[i];
    }
    const pz_recheck_request request = {
        .job = stored->id ? &stored->job : NULL,
        .total = stored->has_total ? pz_buffer_bytes(&stored->total) : (pz_bytes){0},
        .records = records,
        .count = count,
        .stop = &overrun,
        .seed = work->options->seed,
        .memory = work->options->memory,
        .seconds = seconds,
    };
    begin_task(work, shown, "a second method", seconds);
    const pz_puzzle *puzzle = records[0]->key.puzzle;
    const pz_status status = (which == PZ_FOR_COUNT ? puzzle->recheck : puzzle->recheck_distinct)(
        &request, checks, error);
    const bool declined = !pz_stop_raised(&overrun);
    set_alarm(0);
    work->overran += status == PZ_STOPPED && work->slice < left;
    for (size_t i = 0; i < count && (status == PZ_OK || status == PZ_STOPPED); i++) {
        if (status == PZ_STOPPED) {
            checks[i].outcome = PZ_CHECK_NOT_MADE;
            pz_error_set(&checks[i].note, declined ? "%s (%s)" : "%s", PZ_OUT_OF_TIME,
                         error->message);
        }
        if (needs_recheck(work, which, counts[i]))
            record_recheck(work, which, counts[i], &checks[i], status == PZ_OK);
    }
    free(checks);
    free(records);
    return status == PZ_STOPPED ? PZ_OK : status;
}

/* Reorders the counts, which share a job. */
static pz_status recheck_job(rounds *work, pz_checked **counts, size_t count, pz_error *error) {
    size_t needed = 0;
    for (size_t i = 0; i < count; i++)
        if (needs_recheck(work, PZ_FOR_COUNT, counts[i]))
            counts[needed++] = counts[i];
    if (needed == 0)
        return PZ_OK;
    pz_stored_job stored = {0};
    pz_status status =
        pz_store_load_job(work->findings->store, counts[0]->record.count_job_id, &stored, error);
    if (status == PZ_OK && stored.id) {
        status = call_recheck(work, PZ_FOR_COUNT, &stored, counts, needed, error);
    } else if (status == PZ_OK || status == PZ_DAMAGED) { /* a damaged job was reported before */
        status = PZ_OK;
        for (size_t i = 0; i < needed && status == PZ_OK; i++)
            status = call_recheck(work, PZ_FOR_COUNT, &(pz_stored_job){0}, counts + i, 1, error);
    }
    pz_stored_job_free(&stored);
    return status;
}

/* Each check gets all of a board's distinct counts, since a whole row is the quickest to check. */
static pz_status recheck_boards(rounds *work, pz_error *error) {
    size_t count;
    pz_checked **counts = pz_findings_distinct_counts(work->findings, &count);
    pz_status status = PZ_OK;
    for (size_t i = 0, same; i < count && status == PZ_OK; i += same) {
        same = pz_same_board(counts + i, count - i);
        bool needed = false;
        for (size_t j = i; j < i + same; j++)
            needed |= needs_recheck(work, PZ_FOR_DISTINCT, counts[j]);
        if (needed)
            status =
                call_recheck(work, PZ_FOR_DISTINCT, &(pz_stored_job){0}, counts + i, same, error);
    }
    free(counts);
    return status;
}

static pz_status recheck_jobs(rounds *work, pz_error *error) {
    size_t count;
    pz_checked **counts = pz_findings_counts(work->findings, &count);
    pz_status status = PZ_OK;
    for (size_t i = 0, same; i < count && status == PZ_OK; i += same) {
        same = pz_same_job(counts + i, count - i);
        status = recheck_job(work, counts + i, same, error);
    }
    free(counts);
    return status;
}

static pz_status read_history(rounds *work, const pz_checked *checked, pz_error *error) {
    const pz_record *record = &checked->record;
    pz_recomputed *state = state_of(work, checked);
    bool recent = true;
    if (work->options->since > 0)
        PZ_TRY(pz_store_finished_since(work->findings->store, record, work->options->since, &recent,
                                       error));
    if (!work->options->again)
        PZ_TRY(pz_store_checked_wants(work->findings->store, record, &state->known, error));
    state->closed = pz_case_closed_wants(&record->key, pz_record_known(record), NULL);
    const uint32_t wants = pz_record_known(record) & ~(state->known | state->closed);
    state->too_old = !recent;
    state->unchecked = recent ? wants : 0;
    state->goes_first = pz_unpublished_wants(&record->key) & wants;
    work->results += is_open(work, checked);
    return PZ_OK;
}

/* One second method checks all the counts of a job, so they go first together. */
static void group_counts(rounds *work) {
    size_t count;
    pz_checked **counts = pz_findings_counts(work->findings, &count);
    for (size_t i = 0, same; i < count; i += same) {
        same = pz_same_job(counts + i, count - i);
        bool goes_first = false;
        for (size_t j = i; j < i + same; j++)
            goes_first |= state_of(work, counts[j])->goes_first;
        for (size_t j = i; j < i + same; j++) {
            state_of(work, counts[j])->other_counts = same - 1;
            state_of(work, counts[j])->goes_first = goes_first;
        }
    }
    free(counts);
}

static pz_status run_rounds(rounds *work, pz_error *error) {
    work->slice = FIRST_SLICE;
    do {
        work->overran = 0;
        for (size_t i = 0; i < work->findings->count; i++) {
            PZ_TRY(solve_again(work, &work->findings->results[i], error));
            PZ_TRY(prove_first(work, &work->findings->results[i], error));
        }
        PZ_TRY(recheck_jobs(work, error));
        PZ_TRY(recheck_boards(work, error));
        work->slice *= work->overran == 1 ? INFINITY : GROWTH;
    } while (work->overran > 0);
    return PZ_OK;
}

static pz_status check_all(rounds *work, pz_error *error) {
    for (size_t i = 0; i < work->findings->count; i++)
        PZ_TRY(read_history(work, &work->findings->results[i], error));
    group_counts(work);
    for (work->part = UNPUBLISHED; work->part < PARTS; work->part++)
        PZ_TRY(run_rounds(work, error));
    return PZ_OK;
}

pz_status pz_recompute(pz_findings *findings, const pz_recompute_options *options,
                       pz_recompute_summary *summary, pz_error *error) {
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm, .sa_flags = SA_RESTART}, NULL);
    rounds work = {findings, options, pz_xcalloc(findings->count + 1, sizeof(pz_recomputed)),
                   pz_clock_now() + options->seconds, .log = {.store = findings->store}};
    const pz_status status = check_all(&work, error);
    pz_check_log_close(&work.log, &summary->why_unsaved);
    for (size_t i = 0; i < findings->count; i++) {
        pz_report_recomputed(findings, &findings->results[i], &work.states[i], summary);
        for (pz_recheck which = 0; which < PZ_RECHECKS; which++)
            free(work.states[i].last[which].note);
    }
    free(work.states);
    return status;
}
