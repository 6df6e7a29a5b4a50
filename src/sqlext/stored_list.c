#include "sqlext/stored_list.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"

static const char FIND_CASE[] = "SELECT solutions_exact, stored_boards IS NOT NULL FROM knights "
                                "WHERE m = ?1 AND n = ?2 AND k = ?3";
static const char FIND_CHUNK[] = "SELECT first_board, boards, encoding, data FROM knight_chunks "
                                 "WHERE m = ?1 AND n = ?2 AND k = ?3 AND first_board <= ?4 "
                                 "ORDER BY first_board DESC LIMIT 1";

static pz_status sqlite_failed(pz_stored_list *list, int code, pz_error *error) {
    list->code = code;
    return PZ_FAIL(error, PZ_FAILED, "%s%s", sqlite3_errmsg(list->db),
                   code == SQLITE_ERROR ? "; is this a puzzledb database?" : "");
}

/* Prepares the statement at its first use, and binds the case. */
static pz_status bind_case(pz_stored_list *list, const char *sql, sqlite3_stmt **statement,
                           pz_error *error) {
    const int code =
        *statement ? SQLITE_OK : sqlite3_prepare_v2(list->db, sql, -1, statement, NULL);
    if (code != SQLITE_OK)
        return sqlite_failed(list, code, error);
    sqlite3_bind_int64(*statement, 1, list->record.key.m);
    sqlite3_bind_int64(*statement, 2, list->record.key.n);
    sqlite3_bind_int64(*statement, 3, (int64_t)list->record.key.k);
    return PZ_OK;
}

static pz_status reset(pz_stored_list *list, sqlite3_stmt *statement, pz_error *error) {
    const int code = sqlite3_reset(statement);
    return code == SQLITE_OK ? PZ_OK : sqlite_failed(list, code, error);
}

static char *copy_column(sqlite3_stmt *statement, int column, pz_buffer *copy) {
    const uint8_t *data = sqlite3_column_blob(statement, column);
    pz_buffer_assign(copy, (pz_bytes){data, (size_t)sqlite3_column_bytes(statement, column)});
    return pz_buffer_text(copy);
}

static pz_status read_chunk(pz_chunk_source *source, const pz_record *record, uint64_t board,
                            pz_chunk *chunk, pz_error *error) {
    (void)record;
    pz_stored_list *list = (pz_stored_list *)source;
    PZ_TRY(bind_case(list, FIND_CHUNK, &list->find_chunk, error));
    sqlite3_stmt *row = list->find_chunk;
    sqlite3_bind_int64(row, 4, (int64_t)board);
    const bool found = sqlite3_step(row) == SQLITE_ROW;
    if (found) {
        copy_column(row, 3, &list->data);
        *chunk = (pz_chunk){.first_board = (uint64_t)sqlite3_column_int64(row, 0),
                            .boards = (uint64_t)sqlite3_column_int64(row, 1),
                            .encoding = copy_column(row, 2, &list->encoding),
                            .data = pz_buffer_bytes(&list->data)};
    }
    PZ_TRY(reset(list, row, error));
    if (!found)
        return PZ_FAIL(error, PZ_FAILED,
                       "the chunk that holds board %" PRIu64 " is missing; run 'puzzledb verify'",
                       board);
    return PZ_OK;
}

static pz_status read_result(pz_stored_list *list, pz_error *error) {
    PZ_TRY(bind_case(list, FIND_CASE, &list->find_case, error));
    sqlite3_stmt *row = list->find_case;
    if (sqlite3_step(row) == SQLITE_ROW && sqlite3_column_text(row, 0)) {
        list->record.result.solutions = pz_xstrdup((const char *)sqlite3_column_text(row, 0));
        list->record.result.listed = sqlite3_column_int(row, 1);
    }
    return reset(list, row, error);
}

static void close_cursor(pz_stored_list *list) {
    pz_cursor_close(list->cursor);
    list->cursor = NULL;
    pz_result_free(&list->record.result);
}

pz_status pz_stored_list_open(pz_stored_list *list, uint32_t m, uint32_t n, uint64_t k,
                              pz_error *error) {
    const pz_case *open = &list->record.key;
    if (list->cursor && open->m == m && open->n == n && open->k == k)
        return PZ_OK;
    close_cursor(list);
    list->source.read = read_chunk;
    list->record.key = (pz_case){.m = m, .n = n, .k = k};
    PZ_TRY(read_result(list, error));

    const pz_result *result = &list->record.result;
    if (result->solutions && strcmp(result->solutions, "0") == 0)
        return PZ_OK;
    if (!result->listed)
        return PZ_FAIL(error, PZ_NOT_READY,
                       "this list is not stored; store it with 'puzzledb sweep knights m=%" PRIu32
                       " n=%" PRIu32 " k=%" PRIu64 " want=boards' and 'puzzledb crunch'",
                       m, n, k);
    return pz_cursor_open(&list->record, &list->source, NULL, &list->cursor, error);
}

void pz_stored_list_close(pz_stored_list *list) {
    close_cursor(list);
    sqlite3_finalize(list->find_case);
    sqlite3_finalize(list->find_chunk);
    pz_buffer_free(&list->data);
    pz_buffer_free(&list->encoding);
}
