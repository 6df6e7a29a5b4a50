/* Nothing says how long a reference solver will take, and one slow case must not use up the time
 * of a thousand quick ones. So the work goes in rounds: each case gets a slice of time, and those
 * that overrun it try again in the next round, with a slice eight times as long. */
#include "verify/recompute.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>

#include "base/clock.h"
#include "puzzles/puzzle.h"

static const double FIRST_SLICE = 0.1, GROWTH = 8, MAX_SLICE = 1e8;

static pz_stop overrun;

static void on_alarm(int signal_number) {
    (void)signal_number;
    pz_stop_raise(&overrun);
}

/* 0 turns it off. */
static void set_alarm(double seconds) {
    const int64_t microseconds = (int64_t)ceil(seconds * 1e6);
    const struct itimerval timer = {.it_value = {microseconds / 1000000, microseconds % 1000000}};
    setitimer(ITIMER_REAL, &timer, NULL);
}

/* A list needs no more than its count: the audit has found that many legal boards, in order. */
static pz_status recompute(const pz_record *record, double slice, pz_findings *findings,
                           uint64_t *recomputed, pz_error *error) {
    const pz_case *key = &record->key;
    const uint32_t wants = pz_result_wants(&record->result);
    pz_result plain = {0};
    atomic_store(&overrun.raised, false);
    set_alarm(slice);
    const pz_status status = key->puzzle->reference(key, wants, &overrun, &plain, error);
    set_alarm(0);
    if (status == PZ_OK) {
        *recomputed += (pz_result_wants(&plain) & wants) == wants;
        if (pz_result_compare(&record->result, &plain, "the reference solver", error) != PZ_OK)
            findings->damage(findings, record, error->message);
    }
    pz_result_free(&plain);
    return status;
}

pz_status pz_recompute(const pz_records *records, double seconds, pz_findings *findings,
                       uint64_t *recomputed, pz_error *error) {
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm, .sa_flags = SA_RESTART}, NULL);
    const double deadline = pz_clock_now() + seconds;
    pz_record **left = pz_records_pointers(records);
    pz_status status = PZ_OK;
    double slice = FIRST_SLICE;
    for (size_t count = records->count; count > 0 && status == PZ_OK;) {
        size_t overran = 0;
        for (size_t i = 0; i < count && status == PZ_OK; i++) {
            const double remaining = deadline - pz_clock_now();
            if (remaining <= 0)
                break;
            status = recompute(left[i], fmin(slice, remaining), findings, recomputed, error);
            if (status == PZ_STOPPED) {
                left[overran++] = left[i];
                status = PZ_OK;
            }
        }
        count = overran;
        slice = count == 1 ? MAX_SLICE : fmin(slice * GROWTH, MAX_SLICE);
    }
    free(left);
    return status;
}
