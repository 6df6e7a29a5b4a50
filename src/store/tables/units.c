#include "store/tables/units.h"

#include "base/checksum.h"
#include "store/statement.h"

static uint64_t checksum_of(int64_t job_id, uint64_t version, const pz_unit_range *range) {
    const uint64_t words[] = {(uint64_t)job_id, version, range->first, range->count};
    uint64_t sum = 0;
    for (size_t i = 0; i < PZ_COUNT_OF(words); i++)
        sum = pz_checksum_word(sum, words[i]);
    return pz_checksum_bytes(sum, pz_buffer_bytes(&range->result));
}

pz_status pz_store_load_units(pz_store *store, int64_t job_id, const pz_job *job,
                              pz_done_ranges *done_ranges, bool *damaged, pz_error *error) {
    pz_rows rows = pz_store_select(store,
                                   "SELECT first_unit, units, seconds, result, checksum FROM unit"
                                   " WHERE job_id = ? AND kind_version = ? ORDER BY first_unit",
                                   PZ_VALUES(PZ_INTEGER(job_id), PZ_INTEGER(job->kind->version)));
    pz_unit_range range = {0};
    *damaged = false;
    while (pz_rows_next(&rows)) {
        range.first = (uint64_t)pz_rows_integer(&rows, 0);
        range.count = (uint64_t)pz_rows_integer(&rows, 1);
        range.seconds = pz_rows_real(&rows, 2);
        pz_buffer_assign(&range.result, pz_rows_bytes(&rows, 3));
        if ((uint64_t)pz_rows_integer(&rows, 4) !=
                checksum_of(job_id, job->kind->version, &range) ||
            pz_done_ranges_add(done_ranges, job, &range, error) != PZ_OK)
            *damaged = true;
    }
    pz_buffer_free(&range.result);
    return pz_rows_end(&rows, error);
}

pz_status pz_store_has_outdated_units(pz_store *store, int64_t job_id, const pz_job *job,
                                      bool *outdated, pz_error *error) {
    int64_t found;
    PZ_TRY(pz_store_integer(store, "SELECT 1 FROM unit WHERE job_id = ? AND kind_version <> ?",
                            PZ_VALUES(PZ_INTEGER(job_id), PZ_INTEGER(job->kind->version)), &found,
                            error));
    *outdated = found != 0;
    return PZ_OK;
}

pz_status pz_store_count_units(pz_store *store, int64_t job_id, uint64_t *units, pz_error *error) {
    return pz_store_integer(store, "SELECT total(units) FROM unit WHERE job_id = ?",
                            PZ_VALUES(PZ_INTEGER(job_id)), (int64_t *)units, error);
}

pz_status pz_store_save_units(pz_store *store, int64_t job_id, const pz_job *job,
                              const pz_done_ranges *done_ranges, pz_error *error) {
    PZ_TRY(pz_store_execute(store, "DELETE FROM unit WHERE job_id = ?",
                            PZ_VALUES(PZ_INTEGER(job_id)), error));
    for (size_t i = 0; i < done_ranges->count; i++) {
        const pz_unit_range *range = &done_ranges->items[i];
        PZ_TRY(pz_store_execute(
            store,
            "INSERT INTO unit (job_id, first_unit, units, kind_version, seconds, checksum, result)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            PZ_VALUES(PZ_INTEGER(job_id), PZ_INTEGER(range->first), PZ_INTEGER(range->count),
                      PZ_INTEGER(job->kind->version), PZ_REAL(range->seconds),
                      PZ_INTEGER(checksum_of(job_id, job->kind->version, range)),
                      PZ_BLOB(pz_buffer_bytes(&range->result))),
            error));
    }
    return PZ_OK;
}
