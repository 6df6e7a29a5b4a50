#include "verify/table_checks.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "store/tables/board_totals.h"
#include "store/tables/case_row.h"
#include "store/tables/input_case.h"
#include "store/tables/jobs.h"
#include "store/tables/units.h"
#include "store/work/repair.h"

static const char *text_or_empty(const pz_rows *rows, int column) {
    const char *text = pz_rows_text(rows, column);
    return text ? text : "";
}

static void report(pz_findings *findings, const char *fault, const char *advice) {
    char *line = pz_xasprintf("%s%s", fault, advice);
    findings->damage(findings, NULL, line);
    free(line);
}

/* The query gives one fault a row. */
static pz_status report_faults(pz_store *store, const char *sql, const char *advice,
                               pz_findings *findings, pz_error *error) {
    pz_rows rows = pz_store_select(store, sql, PZ_NO_VALUES);
    while (pz_rows_next(&rows))
        report(findings, text_or_empty(&rows, 0), advice);
    return pz_rows_end(&rows, error);
}

/* An input that refers to a missing case is left to pz_verify_inputs, which can name it. */
pz_status pz_verify_file(pz_store *store, pz_findings *findings, pz_error *error) {
    static const char structure[] =
        "SELECT 'SQLite finds: ' || replace(integrity_check, char(10), ' ') "
        "FROM pragma_integrity_check WHERE integrity_check <> 'ok'";
    static const char references[] =
        "SELECT DISTINCT format('table %s refers to a missing %s', \"table\", parent) "
        "FROM pragma_foreign_key_check WHERE (\"table\", parent) <> ('input_case', 'puzzle_case')";
    static const char orphans[] =
        "SELECT format('no case waits on job %d', id) FROM job WHERE state IN ('pending', "
        "'failed') "
        "AND NOT EXISTS (SELECT 1 FROM puzzle_case WHERE job_id = job.id AND NOT done)";
    PZ_TRY(report_faults(store, structure, "; " PZ_SALVAGE_ADVICE, findings, error));
    PZ_TRY(report_faults(store, references, PZ_REPAIR_ADVICE, findings, error));
    return report_faults(store, orphans, PZ_REPAIR_ADVICE, findings, error);
}

static pz_status ignore_case(void *context, const pz_input_case *row, pz_record *record, bool valid,
                             pz_error *error) {
    (void)context, (void)row, (void)record, (void)valid, (void)error;
    return PZ_OK;
}

pz_status pz_verify_inputs(pz_store *store, pz_findings *findings, pz_error *error) {
    pz_inputs inputs = {0};
    PZ_TRY(pz_store_begin_read(store, error));
    pz_status status = pz_store_list_inputs(store, NULL, &inputs, error);
    for (size_t i = 0; i < inputs.count && status == PZ_OK; i++) {
        status = pz_input_cases_walk(store, &inputs.items[i], ignore_case, NULL, error);
        if (status == PZ_DISAGREES) {
            report(findings, error->message, "; drop the input, and ingest or sweep it again");
            status = PZ_OK;
        }
    }
    pz_inputs_free(&inputs);
    return pz_store_end(store, status, error);
}

/* Finishes the job again, for the same cases with nothing known. */
static void check_counts(const pz_stored_job *stored, const pz_records *counted,
                         pz_findings *findings) {
    const pz_puzzle *puzzle = pz_puzzle_of_kind(stored->job.kind);
    pz_records recounted = pz_records_empty();
    for (size_t i = 0; i < counted->count; i++)
        *pz_records_add(&recounted) =
            (pz_record){.key = counted->items[i].key, .wants = PZ_WANT_COUNT};
    pz_record **pointers = pz_records_pointers(&recounted);
    pz_error fault;
    const bool finished = puzzle->finish(&stored->job, pz_buffer_bytes(&stored->total), pointers,
                                         recounted.count, &fault) == PZ_OK;
    for (size_t i = 0; i < counted->count; i++) {
        if (!finished || pz_result_compare(&counted->items[i].result, &recounted.items[i].result,
                                           "the sum of its units", &fault) != PZ_OK)
            findings->damage(findings, &counted->items[i], fault.message);
    }
    free(pointers);
    pz_records_free(&recounted);
}

static pz_status audit_units(pz_store *store, const pz_stored_job *stored, pz_findings *findings,
                             pz_error *error) {
    pz_done_ranges done_ranges = {0};
    bool damaged = false;
    const pz_status status =
        pz_store_load_units(store, stored->id, &stored->job, &done_ranges, &damaged, error);
    pz_done_ranges_free(&done_ranges);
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
    PZ_TRY_OUT(pz_case_rows_collect_valid(&rows, &served, error));
    status = pz_store_load_job(store, id, &stored, error);
    if (status == PZ_DISAGREES) {
        findings->damage(findings, NULL, error->message);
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

pz_status pz_verify_jobs(pz_store *store, pz_findings *findings, pz_error *error) {
    for (int64_t id = 0, next;; id = next) {
        PZ_TRY(pz_store_integer(store, "SELECT min(id) FROM job WHERE id > ?",
                                PZ_VALUES(PZ_INTEGER(id)), &next, error));
        if (next <= id)
            return PZ_OK;
        PZ_TRY(pz_store_begin_read(store, error));
        PZ_TRY(pz_store_end(store, audit_job(store, next, findings, error), error));
    }
}

static pz_status audit_transposes(pz_store *store, const pz_puzzle *puzzle, pz_findings *findings,
                                  pz_error *error) {
    pz_records records = pz_records_empty();
    pz_rows rows = pz_store_select(
        store,
        PZ_SELECT_CASE "FROM puzzle_case AS c JOIN puzzle_case AS t ON t.puzzle = c.puzzle "
                       "AND t.board IS NULL AND t.m = c.n AND t.n = c.m AND t.k = c.k "
                       "WHERE c.puzzle = ? AND c.board IS NULL AND c.solutions <> t.solutions",
        PZ_VALUES(PZ_TEXT(puzzle->name)));
    const pz_status status = pz_case_rows_collect_valid(&rows, &records, error);
    for (size_t i = 0; i < records.count; i++)
        findings->damage(findings, &records.items[i],
                         "its count differs from that of the transposed board");
    pz_records_free(&records);
    return status;
}

pz_status pz_verify_boards(pz_store *store, pz_findings *findings, pz_error *error) {
    pz_ids boards = {0};
    for (size_t i = 0; i < PZ_PUZZLE_COUNT; i++)
        if (pz_puzzles[i]->transposable)
            PZ_TRY(audit_transposes(store, pz_puzzles[i], findings, error));
    PZ_TRY(pz_store_begin_read(store, error));
    const pz_status status = pz_store_find_wrong_totals(store, &boards, error);
    for (size_t i = 0; i < boards.count; i++) {
        const pz_case board = pz_board_case(boards.items[i]);
        char *fault =
            pz_xasprintf("%s does not hold the sum of the sound counts of m=%" PRIu32 " n=%" PRIu32,
                         board.puzzle->totals->view, board.m, board.n);
        report(findings, fault, PZ_REPAIR_ADVICE);
        free(fault);
    }
    pz_ids_free(&boards);
    return pz_store_end(store, status, error);
}

pz_status pz_verify_expectations(pz_store *store, pz_findings *findings, pz_error *error) {
    pz_rows rows = pz_store_select(store,
                                   "SELECT format('%s/%s, case %d', dataset, name, position), "
                                   "expected, actual FROM mismatches",
                                   PZ_NO_VALUES);
    while (pz_rows_next(&rows))
        findings->mismatch(findings, text_or_empty(&rows, 0), text_or_empty(&rows, 1),
                           text_or_empty(&rows, 2));
    return pz_rows_end(&rows, error);
}
