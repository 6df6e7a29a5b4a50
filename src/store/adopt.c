#include "store/adopt.h"

#include <stdlib.h>

#include "base/memory.h"
#include "store/board_totals.h"
#include "store/case_row.h"
#include "store/chunks.h"
#include "store/plan.h"

static pz_status copy_input_case(const pz_rows *rows, pz_loader *loader, pz_error *error) {
    const uint32_t wants = (uint32_t)pz_rows_integer(rows, PZ_CASE_WIDTH);
    pz_claim claim = {
        .first = pz_rows_copy(rows, PZ_CASE_WIDTH + 1),
        .solutions = pz_rows_copy(rows, PZ_CASE_WIDTH + 2),
        .wrong_board = pz_rows_copy(rows, PZ_CASE_WIDTH + 3),
        .right_board = pz_rows_copy(rows, PZ_CASE_WIDTH + 4),
    };
    pz_record record = {0};
    pz_status status;
    PZ_TRY_OUT(pz_case_row_read(rows, &record, error));
    PZ_TRY_OUT(record.question.puzzle->admit(&record.question, wants, error));
    status = pz_loader_add(loader, &record.question, wants, &claim, error);
out:
    pz_result_free(&record.result);
    pz_claim_free(&claim);
    return status;
}

pz_status pz_store_copy_input_cases(pz_store *from, int64_t input_id, pz_loader *loader,
                                    pz_error *error) {
    pz_rows rows = pz_store_select(
        from,
        PZ_SELECT_CASE ", ic.wants, expected_first, expected_solutions, wrong_board, right_board "
                       "FROM input_case AS ic JOIN puzzle_case AS c ON c.id = ic.case_id "
                       "WHERE ic.input_id = ? ORDER BY ic.position",
        PZ_VALUES(PZ_INTEGER(input_id)));
    while (pz_rows_next(&rows))
        PZ_TRY(copy_input_case(&rows, loader, error));
    return pz_rows_end(&rows, error);
}

#define JOB_COLUMNS                                                                                \
    "puzzle, kind, reach, digest, description, state, estimate, progress, seconds, finished_at, "  \
    "error, version, kernel, host, kind_version, checksum, total, subject"
enum { JOB_WIDTH = 18 };

static pz_status copy_job(pz_adoption *adoption, int64_t their_id, int64_t *id, pz_error *error) {
    pz_rows rows = pz_store_select(adoption->from, "SELECT " JOB_COLUMNS " FROM job WHERE id = ?",
                                   PZ_VALUES(PZ_INTEGER(their_id)));
    if (pz_rows_next(&rows)) {
        pz_cell cells[JOB_WIDTH];
        for (int column = 0; column < JOB_WIDTH; column++)
            cells[column] = pz_rows_cell(&rows, column);
        PZ_TRY(pz_store_execute(adoption->into,
                                "INSERT INTO job (" JOB_COLUMNS ") "
                                "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                                (pz_values){cells, JOB_WIDTH}, error));
        *id = pz_store_last_id(adoption->into);
    }
    return pz_rows_end(&rows, error);
}

static pz_status list_their_jobs(pz_adoption *adoption, pz_error *error) {
    pz_rows rows = pz_store_select(
        adoption->from, "SELECT id FROM job WHERE state = 'done' ORDER BY id", PZ_NO_VALUES);
    while (pz_rows_next(&rows))
        pz_ids_add(&adoption->their_jobs, pz_rows_integer(&rows, 0));
    adoption->copies = pz_allocate(adoption->their_jobs.count, sizeof *adoption->copies);
    return pz_rows_end(&rows, error);
}

/* Our copy of one of their jobs, or 0 if theirs is not finished. */
static pz_status adopt_job(pz_adoption *adoption, int64_t their_id, int64_t *id, pz_error *error) {
    if (!adoption->copies)
        PZ_TRY(list_their_jobs(adoption, error));
    const int64_t *found = pz_ids_find(&adoption->their_jobs, their_id);
    *id = 0;
    if (!found)
        return PZ_OK;
    int64_t *copy = &adoption->copies[found - adoption->their_jobs.items];
    if (*copy == 0)
        PZ_TRY(copy_job(adoption, their_id, copy, error));
    *id = *copy;
    return PZ_OK;
}

static pz_status adopt_list(pz_adoption *adoption, pz_record *ours, const pz_record *theirs,
                            pz_error *error) {
    const uint64_t boards = strtoull(ours->result.solutions, NULL, 10);
    pz_stored_chunks chunks = pz_stored_chunks_of(adoption->from);
    pz_status status = PZ_OK;
    ours->result.listed = true;
    for (uint64_t next = 1; next <= boards;) {
        pz_chunk chunk;
        PZ_TRY_OUT(chunks.source.read(&chunks.source, theirs, next, &chunk, error));
        PZ_TRY_OUT(pz_store_put_chunk(adoption->into, ours->id, &chunk, error));
        ours->stored_bytes += chunk.data.size;
        next += chunk.boards;
    }
out:
    pz_stored_chunks_free(&chunks);
    return status;
}

static void take_value(char **ours, char **theirs) {
    if (*ours)
        return;
    *ours = *theirs;
    *theirs = NULL;
}

static pz_status credit_count(pz_adoption *adoption, pz_record *ours, const pz_record *theirs,
                              pz_error *error) {
    int64_t job_id;
    PZ_TRY(adopt_job(adoption, theirs->count_job_id, &job_id, error));
    PZ_TRY(pz_case_row_credit(adoption->into, ours, job_id, error));
    return pz_store_refresh_totals(adoption->into, &ours, 1, error);
}

pz_status pz_adoption_take(pz_adoption *adoption, pz_record *ours, pz_record *theirs,
                           pz_error *error) {
    const bool gains_count = !ours->result.solutions && theirs->result.solutions;
    if (!pz_record_done(ours))
        pz_ids_add(&adoption->left_jobs, ours->job_id);
    take_value(&ours->result.first, &theirs->result.first);
    take_value(&ours->result.solutions, &theirs->result.solutions);
    take_value(&ours->result.distinct, &theirs->result.distinct);
    if (theirs->result.listed && !ours->result.listed)
        PZ_TRY(adopt_list(adoption, ours, theirs, error));
    PZ_TRY(pz_case_row_save(adoption->into, ours, error));
    if (gains_count)
        PZ_TRY(credit_count(adoption, ours, theirs, error));
    if (!pz_record_done(ours)) {
        *pz_records_add(&adoption->unfinished) = *ours;
        ours->result = (pz_result){0};
        return PZ_OK;
    }
    int64_t job_id;
    PZ_TRY(adopt_job(adoption, theirs->job_id, &job_id, error));
    return pz_case_rows_assign(adoption->into, job_id ? job_id : ours->count_job_id, &ours, 1,
                               error);
}

pz_status pz_adoption_finish(pz_adoption *adoption, pz_error *error) {
    uint64_t deleted = 0;
    PZ_TRY(pz_store_plan(adoption->into, &adoption->unfinished, error));
    return pz_store_review_jobs(adoption->into, &adoption->left_jobs, &deleted, error);
}

void pz_adoption_free(pz_adoption *adoption) {
    pz_ids_free(&adoption->their_jobs);
    pz_ids_free(&adoption->left_jobs);
    pz_records_free(&adoption->unfinished);
    free(adoption->copies);
}
