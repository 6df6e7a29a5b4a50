#include "store/tables/input_case.h"

#include "base/checksum.h"
#include "store/tables/case_row.h"

enum { POSITION = PZ_CASE_WIDTH, WANTS, FIRST, SOLUTIONS, WRONG_BOARD, RIGHT_BOARD, CHECKSUM };

uint64_t pz_input_seed(const pz_input *input) {
    const uint64_t sum =
        pz_checksum_word(pz_checksum_word(0, input->is_sweep), input->language == PZ_LANGUAGE_AZ);
    return pz_checksum_text(sum, input->answer_name);
}

/* 31 bits, which SQLite stores in four bytes: the rest of a row is hardly longer. */
static int64_t checksum_of(uint64_t seed, const pz_input_case *row, const pz_case *key) {
    uint64_t sum = pz_checksum_word(seed, row->position);
    sum = pz_checksum_word(sum, row->wants);
    sum = pz_checksum_word(sum, pz_case_hash(key));
    sum = pz_checksum_text(sum, row->given_answer.first);
    sum = pz_checksum_text(sum, row->given_answer.solutions);
    sum = pz_checksum_text(sum, row->given_answer.wrong_board);
    return (int64_t)(pz_checksum_text(sum, row->given_answer.right_board) >> 33);
}

pz_status pz_input_case_insert(pz_store *store, int64_t input_id, uint64_t seed,
                               const pz_input_case *row, const pz_record *record, pz_error *error) {
    const pz_given_answer *given_answer = &row->given_answer;
    return pz_store_execute(
        store,
        "INSERT INTO input_case (input_id, position, case_id, wants, expected_first, "
        "expected_solutions, wrong_board, right_board, checksum) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        PZ_VALUES(PZ_INTEGER(input_id), PZ_INTEGER(row->position), PZ_INTEGER(record->id),
                  PZ_INTEGER(row->wants), PZ_TEXT(given_answer->first),
                  PZ_TEXT(given_answer->solutions), PZ_TEXT(given_answer->wrong_board),
                  PZ_TEXT(given_answer->right_board),
                  PZ_INTEGER(checksum_of(seed, row, &record->key))),
        error);
}

static pz_input_case decode(const pz_rows *rows) {
    return (pz_input_case){
        .position = (uint64_t)pz_rows_integer(rows, POSITION),
        .wants = (uint32_t)pz_rows_integer(rows, WANTS),
        .given_answer = {.first = (char *)pz_rows_text(rows, FIRST),
                         .solutions = (char *)pz_rows_text(rows, SOLUTIONS),
                         .wrong_board = (char *)pz_rows_text(rows, WRONG_BOARD),
                         .right_board = (char *)pz_rows_text(rows, RIGHT_BOARD)},
    };
}

/* The count is read again, since `input` may be from an earlier transaction. */
pz_status pz_input_cases_walk(pz_store *store, const pz_input *input, pz_input_case_visitor *visit,
                              void *context, pz_error *error) {
    if (input->damaged)
        return pz_input_damaged(store, input, error);
    const pz_values id = PZ_VALUES(PZ_INTEGER(input->id));
    int64_t remaining;
    PZ_TRY(pz_store_integer(store, "SELECT cases FROM input WHERE id = ?", id, &remaining, error));
    pz_rows rows = pz_store_select(
        store,
        PZ_SELECT_CASE ", position, ic.wants, expected_first, expected_solutions, wrong_board, "
                       "right_board, ic.checksum FROM input_case AS ic "
                       "JOIN puzzle_case AS c ON c.id = ic.case_id "
                       "WHERE ic.input_id = ? ORDER BY position",
        id);
    const uint64_t seed = pz_input_seed(input);
    for (uint64_t last = 0; pz_rows_next(&rows); remaining--) {
        pz_record record;
        const bool valid = pz_case_row_decode(&rows, &record);
        const pz_input_case row = decode(&rows);
        const bool intact =
            remaining > 0 && row.position > last &&
            checksum_of(seed, &row, &record.key) == pz_rows_integer(&rows, CHECKSUM);
        const pz_status status = intact ? visit(context, &row, &record, valid, error)
                                        : pz_input_damaged(store, input, error);
        pz_result_free(&record.result);
        PZ_TRY(status);
        last = row.position;
    }
    PZ_TRY(pz_rows_end(&rows, error));
    return remaining == 0 ? PZ_OK : pz_input_damaged(store, input, error);
}
