#include "verify/recomputed.h"

#include "puzzles/puzzle.h"

static const char DAMAGED[] = "the result is damaged";

const struct pz_recheck_names pz_rechecks[PZ_RECHECKS] = {
    {PZ_WANT_COUNT, "second method", "count by a second method"},
    {PZ_WANT_DISTINCT, "distinct count", "distinct count by a second method"},
};

const char *pz_reference_method(uint32_t want) {
    return want == PZ_WANT_FIRST ? "answer by the reference solver"
                                 : "count by the reference solver";
}

bool pz_needs_proof(const pz_record *record, const pz_recomputed *state) {
    return record->key.puzzle->prove_first && record->result.first && state->reference_ended &&
           !((state->solved | state->known) & PZ_WANT_FIRST);
}

static void report_reference(pz_findings *findings, const pz_record *record,
                             const pz_recomputed *state, uint32_t want) {
    const char *check = pz_reference_method(want);
    if (state->known & want)
        pz_findings_pass(findings, record,
                         want == PZ_WANT_FIRST ? "answer recomputed earlier"
                                               : "count recomputed earlier");
    else if (state->solved & want)
        pz_findings_pass(findings, record, check);
    else if (pz_record_known(record) & want)
        pz_findings_skip(findings, record, check,
                         state->reference_ended ? "the case is too large for it" : PZ_OUT_OF_TIME);
}

static void report(pz_findings *findings, const pz_checked *checked, const pz_recomputed *state) {
    const pz_record *record = &checked->record;
    const char *not_made = checked->damaged ? DAMAGED : PZ_OUT_OF_TIME;
    if (state->proved)
        pz_findings_pass(findings, record, PZ_PROOF_METHOD);
    else if (pz_needs_proof(record, state))
        pz_findings_skip(findings, record, PZ_PROOF_METHOD, not_made);
    else
        report_reference(findings, record, state, PZ_WANT_FIRST);
    report_reference(findings, record, state, PZ_WANT_COUNT);
    if (state->known & PZ_WANT_DISTINCT)
        pz_findings_pass(findings, record, "distinct count recomputed earlier");
    const uint32_t open = pz_record_known(record) & ~(state->solved | state->known);
    for (pz_recheck which = 0; which < PZ_RECHECKS && record->key.puzzle->recheck; which++) {
        const pz_attempt *last = &state->last[which];
        if (last->passed)
            pz_findings_pass(findings, record, last->note);
        else if (open & pz_rechecks[which].want)
            pz_findings_skip(findings, record, pz_rechecks[which].name,
                             last->note ? last->note : not_made);
    }
}

/* Whether a check of an unchecked value was cut short, or never had its turn. */
static bool needs_more_time(const pz_record *record, const pz_recomputed *state) {
    uint32_t unfinished = state->reference_ended ? 0 : PZ_WANT_FIRST | PZ_WANT_COUNT;
    if (pz_needs_proof(record, state))
        unfinished |= PZ_WANT_FIRST;
    for (pz_recheck which = 0; which < PZ_RECHECKS && record->key.puzzle->recheck; which++)
        unfinished |= state->last[which].ended ? 0 : pz_rechecks[which].want;
    return state->unchecked & unfinished;
}

static void add_to_summary(const pz_checked *checked, const pz_recomputed *state,
                           pz_recompute_summary *summary) {
    const pz_record *record = &checked->record;
    const uint32_t wants = pz_record_known(record) & ~state->known;
    const uint32_t puzzle = record->key.puzzle->number;
    uint32_t left = wants & ~state->solved;
    summary->known += state->known && !wants;
    summary->solved += wants && !left;
    summary->proved += state->proved;
    for (pz_recheck which = 0; which < PZ_RECHECKS; which++) {
        if (!state->last[which].passed || !(left & pz_rechecks[which].want))
            continue;
        left &= ~pz_rechecks[which].want;
        PZ_AUTO(pz_buffer) name = {0};
        pz_record_describe(record, &name);
        summary->rechecked[puzzle]++;
        pz_error_set(&summary->example[puzzle], "%s: %s", pz_buffer_text(&name),
                     state->last[which].note);
    }
    if (checked->damaged)
        return;
    if (needs_more_time(record, state))
        summary->out_of_time++;
    else if (state->unchecked)
        summary->out_of_reach++;
    else
        summary->closed += (left & state->closed) != 0;
}

void pz_report_recomputed(pz_findings *findings, const pz_checked *checked,
                          const pz_recomputed *state, pz_recompute_summary *summary) {
    if (state->too_old) {
        pz_findings_skip(findings, &checked->record, "recomputing",
                         "the result is older than --since");
        summary->too_old += pz_record_known(&checked->record) != 0;
        return;
    }
    if (!state->disagreed)
        report(findings, checked, state);
    add_to_summary(checked, state, summary);
}
