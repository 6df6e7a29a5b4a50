#include "store/board_totals.h"

#include <gmp.h>
#include <stdlib.h>

#include <puzzledb/knights.h>

#include "base/memory.h"
#include "store/case_row.h"
#include "store/ids.h"

pz_status pz_store_add_up_board(pz_store *store, uint32_t m, uint32_t n, char **sum,
                                pz_error *error) {
    const uint64_t most = pz_knights_maximum(m, n);
    mpz_t total, term;
    mpz_inits(total, term, NULL);
    pz_rows rows = pz_store_select(store,
                                   "SELECT k, solutions FROM puzzle_case WHERE puzzle = 'knights' "
                                   "AND board IS NULL AND m = ? AND n = ? AND solutions NOT NULL "
                                   "ORDER BY k",
                                   PZ_VALUES(PZ_INTEGER(m), PZ_INTEGER(n)));
    uint64_t k = 0;
    for (; k <= most && pz_rows_next(&rows) && (uint64_t)pz_rows_integer(&rows, 0) == k; k++) {
        if (mpz_set_str(term, pz_rows_text(&rows, 1), 10) != 0)
            break;
        mpz_add(total, total, term);
    }
    const pz_status status = pz_rows_end(&rows, error);
    *sum = NULL;
    if (status == PZ_OK && k > most)
        *sum = mpz_get_str(pz_allocate(mpz_sizeinbase(total, 10) + 2, 1), 10, total);
    mpz_clears(total, term, NULL);
    return status;
}

static pz_status refresh(pz_store *store, uint32_t m, uint32_t n, pz_error *error) {
    char *sum;
    PZ_TRY(pz_store_add_up_board(store, m, n, &sum, error));
    if (!sum)
        return pz_store_execute(store, "DELETE FROM board_total WHERE m = ? AND n = ?",
                                PZ_VALUES(PZ_INTEGER(m), PZ_INTEGER(n)), error);
    const pz_status status = pz_store_execute(
        store, "REPLACE INTO board_total (m, n, max_knights, solutions) VALUES (?, ?, ?, ?)",
        PZ_VALUES(PZ_INTEGER(m), PZ_INTEGER(n), PZ_INTEGER(pz_knights_maximum(m, n)), PZ_TEXT(sum)),
        error);
    free(sum);
    return status;
}

pz_status pz_store_refresh_totals(pz_store *store, pz_record *const *records, size_t count,
                                  pz_error *error) {
    const int64_t not_zero = INT64_C(1) << 62;
    pz_ids shapes = {0};
    for (size_t i = 0; i < count; i++) {
        const pz_case *question = &records[i]->question;
        if (question->puzzle == &pz_knights_puzzle)
            pz_ids_add(&shapes, not_zero | (int64_t)question->m << 32 | question->n);
    }
    pz_ids_make_distinct(&shapes);
    pz_status status = PZ_OK;
    for (size_t i = 0; i < shapes.count && status == PZ_OK; i++) {
        const int64_t shape = shapes.items[i] & ~not_zero;
        status = refresh(store, (uint32_t)(shape >> 32), (uint32_t)shape, error);
    }
    pz_ids_free(&shapes);
    return status;
}
