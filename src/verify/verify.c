#include "verify/verify.h"

#include "base/escape.h"
#include "store/tables/chunks.h"
#include "store/tables/scan.h"
#include "verify/recompute.h"

typedef struct {
    pz_findings findings;
    pz_store *store;
    pz_stored_chunks chunks;
    FILE *out;
    pz_verify_summary *summary;
    pz_records *to_recompute; /* or NULL */
} audit;

static void report_damage(pz_findings *findings, const pz_record *record, const char *fault) {
    audit *work = (audit *)findings;
    work->summary->damaged++;
    pz_buffer name = {0};
    if (record)
        pz_record_describe(record, &name);
    pz_print_line(work->out, "damaged: %s%s%s", pz_buffer_text(&name), record ? ": " : "", fault);
    pz_buffer_free(&name);
}

static void report_mismatch(pz_findings *findings, const char *where, const char *expected,
                            const char *actual) {
    audit *work = (audit *)findings;
    work->summary->mismatches++;
    pz_print_line(work->out, "mismatch: %s: expected '%s', but the answer is '%s'", where, expected,
                  actual);
}

static pz_status visit(void *context, pz_scanned *scanned, pz_error *error) {
    audit *work = context;
    pz_record *record = &scanned->record;
    work->summary->results += pz_result_value_count(&record->result) > 0;
    work->summary->lists += record->result.listed;
    const pz_status status = pz_scanned_verify(scanned, &work->chunks.source, error);
    if (status == PZ_DISAGREES) {
        report_damage(&work->findings, record, error->message);
        return PZ_OK;
    }
    if (status == PZ_OK && work->to_recompute && pz_result_value_count(&record->result) > 0)
        pz_records_take(work->to_recompute, record);
    return status;
}

static pz_status audit_cases(pz_store *store, pz_findings *findings, pz_error *error) {
    return pz_store_scan_cases(store, visit, findings, error);
}

/* The order is that in which to repair: a case whose question is damaged can go only once no input
 * holds it. */
pz_status pz_verify(pz_store *store, double recompute_for, FILE *out, pz_verify_summary *summary,
                    pz_error *error) {
    static pz_status (*const steps[])(pz_store *, pz_findings *, pz_error *) = {
        pz_verify_file, pz_verify_inputs, audit_cases,
        pz_verify_jobs, pz_verify_boards, pz_verify_expectations,
    };
    pz_records results = pz_records_empty();
    audit work = {
        {report_damage, report_mismatch},   store, pz_stored_chunks_of(store), out, summary,
        recompute_for > 0 ? &results : NULL};
    pz_status status = PZ_OK;
    for (size_t i = 0; i < PZ_COUNT_OF(steps) && status == PZ_OK; i++) {
        status = steps[i](store, &work.findings, error);
        if (status ==
            PZ_DISAGREES) { /* a broken page ends one step; the others may still find faults */
            pz_store_rollback(store);
            report_damage(&work.findings, NULL, error->message);
            status = PZ_OK;
        }
    }
    if (status == PZ_OK && results.count > 0) {
        status = pz_recompute(&results, recompute_for, &work.findings, &summary->recomputed, error);
        summary->not_recomputed = results.count - summary->recomputed;
    }
    pz_records_free(&results);
    pz_stored_chunks_free(&work.chunks);
    return status;
}
