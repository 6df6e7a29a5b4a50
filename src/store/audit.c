#include "store/audit.h"

#include <stdlib.h>
#include <string.h>

#include "store/board_totals.h"
#include "store/case_row.h"
#include "store/jobs.h"
#include "store/units.h"

static const char *text_or_empty(const pz_rows *rows, int column) {
    const char *text = pz_rows_text(rows, column);
    return text ? text : "";
}

/* The query gives one fault a row. */
static pz_status tell_faults(pz_store *store, const char *sql, pz_findings *findings,
                             pz_error *error) {
    pz_rows rows = pz_store_select(store, sql, PZ_NO_VALUES);
    while (pz_rows_next(&rows))
        findings->damage(findings, NULL, text_or_empty(&rows, 0));
    return pz_rows_end(&rows, error);
}

pz_status pz_store_audit_file(pz_store *store, pz_findings *findings, pz_error *error) {
    static const char *const queries[] = {
        "SELECT 'SQLite finds: ' || replace(integrity_check, char(10), ' ') "
        "FROM pragma_integrity_check WHERE integrity_check <> 'ok'",

        "SELECT format('%d rows of table %s refer to a missing %s', count(*), \"table\", parent) "
        "FROM pragma_foreign_key_check GROUP BY \"table\", parent",

        "SELECT format('input %s/%s has lost cases; drop it and ingest it again', dataset, name) "
        "FROM input WHERE cases <> (SELECT count(*) FROM input_case WHERE input_id = input.id)",
    };
    for (size_t i = 0; i < PZ_COUNT_OF(queries); i++)
        PZ_TRY(tell_faults(store, queries[i], findings, error));
    return PZ_OK;
}

/* Finishes the job again, for the same cases with nothing known. */
static void check_counts(const pz_stored_job *stored, const pz_records *counted,
                         pz_findings *findings) {
    const pz_puzzle *puzzle = pz_puzzle_of_kind(stored->job.kind);
    pz_records afresh = pz_records_empty();
    for (size_t i = 0; i < counted->count; i++)
        *pz_records_add(&afresh) =
            (pz_record){.question = counted->items[i].question, .wants = PZ_WANT_COUNT};
    pz_record **pointers = pz_records_pointers(&afresh);
    pz_error fault;
    const bool finished = puzzle->finish(&stored->job, pz_buffer_bytes(&stored->total), pointers,
                                         afresh.count, &fault) == PZ_OK;
    for (size_t i = 0; i < counted->count; i++) {
        if (!finished || pz_result_compare(&counted->items[i].result, &afresh.items[i].result,
                                           "the sum of its units", &fault) != PZ_OK)
            findings->damage(findings, &counted->items[i], fault.message);
    }
    free(pointers);
    pz_records_free(&afresh);
}

static pz_status audit_units(pz_store *store, const pz_stored_job *stored, pz_findings *findings,
                             pz_error *error) {
    pz_tally tally = {0};
    bool damaged = false;
    const pz_status status =
        pz_store_load_units(store, stored->id, &stored->job, &tally, &damaged, error);
    pz_tally_free(&tally);
    if (status != PZ_OK || !damaged)
        return status;
    pz_buffer fault = {0};
    pz_buffer_puts(&fault, "saved units of ");
    stored->job.kind->describe(&stored->job, &fault);
    pz_buffer_puts(&fault, ", which the next crunch will do again");
    findings->damage(findings, NULL, pz_buffer_text(&fault));
    pz_buffer_free(&fault);
    return PZ_OK;
}

static pz_status audit_job(pz_store *store, int64_t id, pz_findings *findings, pz_error *error) {
    pz_stored_job stored = {0};
    pz_records served = pz_records_empty();
    pz_rows rows =
        pz_store_select(store, PZ_SELECT_CASE "FROM puzzle_case AS c WHERE count_job_id = ?",
                        PZ_VALUES(PZ_INTEGER(id)));
    pz_status status;
    PZ_TRY_OUT(pz_case_rows_collect_sound(&rows, &served, error));
    status = pz_store_load_job(store, id, &stored, error);
    if (status == PZ_DISAGREES) {
        findings->damage(findings, served.count ? &served.items[0] : NULL, error->message);
        status = PZ_OK;
    } else if (status == PZ_OK && stored.has_total && served.count > 0) {
        check_counts(&stored, &served, findings);
    } else if (status == PZ_OK && stored.id) {
        status = audit_units(store, &stored, findings, error);
    }
out:
    pz_records_free(&served);
    pz_stored_job_free(&stored);
    return status;
}

pz_status pz_store_audit_jobs(pz_store *store, pz_findings *findings, pz_error *error) {
    for (int64_t id = 0, next;; id = next) {
        PZ_TRY(pz_store_integer(store, "SELECT min(id) FROM job WHERE id > ?",
                                PZ_VALUES(PZ_INTEGER(id)), &next, error));
        if (next <= id)
            return PZ_OK;
        PZ_TRY(pz_store_begin_read(store, error));
        PZ_TRY(pz_store_end(store, audit_job(store, next, findings, error), error));
    }
}

static pz_status audit_transposes(pz_store *store, pz_findings *findings, pz_error *error) {
    pz_records records = pz_records_empty();
    pz_rows rows = pz_store_select(
        store,
        PZ_SELECT_CASE
        "FROM puzzle_case AS c JOIN puzzle_case AS t ON t.puzzle = c.puzzle "
        "AND t.board IS NULL AND t.m = c.n AND t.n = c.m AND t.k = c.k "
        "WHERE c.puzzle = 'knights' AND c.board IS NULL AND c.solutions <> t.solutions",
        PZ_NO_VALUES);
    const pz_status status = pz_case_rows_collect_sound(&rows, &records, error);
    for (size_t i = 0; i < records.count; i++)
        findings->damage(findings, &records.items[i],
                         "its count differs from that of the transposed board");
    pz_records_free(&records);
    return status;
}

static pz_status audit_totals(pz_store *store, pz_findings *findings, pz_error *error) {
    pz_rows rows = pz_store_select(store, "SELECT m, n, solutions FROM board_total", PZ_NO_VALUES);
    while (pz_rows_next(&rows)) {
        const pz_record empty_board = {.question = {.puzzle = &pz_knights_puzzle,
                                                    .m = (uint32_t)pz_rows_integer(&rows, 0),
                                                    .n = (uint32_t)pz_rows_integer(&rows, 1)}};
        char *sum;
        PZ_TRY(pz_store_add_up_board(store, empty_board.question.m, empty_board.question.n, &sum,
                                     error));
        if (!sum || strcmp(sum, text_or_empty(&rows, 2)) != 0)
            findings->damage(findings, &empty_board,
                             "the board's total in knight_totals is not the sum of its counts");
        free(sum);
    }
    return pz_rows_end(&rows, error);
}

pz_status pz_store_audit_boards(pz_store *store, pz_findings *findings, pz_error *error) {
    PZ_TRY(audit_transposes(store, findings, error));
    return audit_totals(store, findings, error);
}

pz_status pz_store_audit_expectations(pz_store *store, pz_findings *findings, pz_error *error) {
    pz_rows rows = pz_store_select(store,
                                   "SELECT format('%s/%s, case %d', dataset, name, position), "
                                   "expected, actual FROM mismatches",
                                   PZ_NO_VALUES);
    while (pz_rows_next(&rows))
        findings->mismatch(findings, text_or_empty(&rows, 0), text_or_empty(&rows, 1),
                           text_or_empty(&rows, 2));
    return pz_rows_end(&rows, error);
}
