#include "store/tables/scan.h"

#include <stdlib.h>

#include "base/memory.h"
#include "store/tables/case_row.h"

enum { BATCH = 1024 };

pz_status pz_scanned_verify(const pz_scanned *scanned, pz_chunk_source *chunks, pz_error *error) {
    if (!scanned->valid)
        return PZ_FAIL(error, PZ_DISAGREES, "its row does not agree with its checksum");
    if (!scanned->planned)
        return PZ_FAIL(error, PZ_DISAGREES,
                       "its state does not agree with its result or its job" PZ_REPAIR_ADVICE);
    return pz_record_verify(&scanned->record, chunks, error);
}

static pz_status read_batch(pz_store *store, int64_t after, pz_scanned *batch, size_t *count,
                            pz_error *error) {
    pz_rows rows = pz_store_select(
        store,
        PZ_SELECT_CASE ", done, done OR (SELECT state <> 'done' FROM job WHERE id = c.job_id) "
                       "FROM puzzle_case AS c WHERE id > ? ORDER BY id",
        PZ_VALUES(PZ_INTEGER(after)));
    for (*count = 0; *count < BATCH && pz_rows_next(&rows); ++*count) {
        pz_scanned *scanned = &batch[*count];
        scanned->valid = pz_case_row_decode(&rows, &scanned->record);
        scanned->planned =
            scanned->valid && pz_rows_integer(&rows, PZ_CASE_WIDTH + 1) &&
            pz_rows_integer(&rows, PZ_CASE_WIDTH) == pz_record_done(&scanned->record);
    }
    return pz_rows_end(&rows, error);
}

pz_status pz_store_scan_cases(pz_store *store, pz_case_visitor *visit, void *context,
                              pz_error *error) {
    pz_scanned *batch = pz_xcalloc(BATCH, sizeof *batch);
    pz_status status = PZ_OK;
    size_t count = BATCH;
    for (int64_t after = INT64_MIN; status == PZ_OK && count == BATCH;) {
        status = read_batch(store, after, batch, &count, error);
        for (size_t i = 0; i < count; i++) {
            if (status == PZ_OK && batch[i].record.id <= after)
                status = pz_store_damaged(store, "the order of the cases", error);
            after = batch[i].record.id;
            if (status == PZ_OK)
                status = visit(context, &batch[i], error);
            pz_result_free(&batch[i].record.result);
        }
    }
    free(batch);
    return status;
}
