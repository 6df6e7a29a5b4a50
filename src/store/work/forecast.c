#include "store/work/forecast.h"

#include <puzzledb/knights_list.h>

#include "store/tables/case_row.h"
#include "store/work/plan.h"

/* Saving one case's result, which is most of the time when one job answers a million. */
static const double SECONDS_TO_SETTLE = 1e-5;

/* With ?1 an input's id, or 0 for all. */
#define UNFINISHED_CASES                                                                           \
    "FROM job AS j JOIN puzzle_case AS c ON c.job_id = j.id "                                      \
    "WHERE j.state IN ('pending', 'failed') AND NOT c.done AND (?1 = 0 OR EXISTS "                 \
    "(SELECT 1 FROM input_case WHERE case_id = c.id AND input_id = ?1)) "

static pz_status add_waiting_jobs(pz_store *store, int64_t input_id, pz_forecast *forecast,
                                  pz_error *error) {
    pz_rows rows = pz_store_select(
        store,
        "SELECT count(*), iif(j.state = 'pending', j.estimate * (1 - j.progress), 0), "
        "max(c.wants & ?2 AND c.solutions IS NULL AND c.m * c.n <= ?3) " UNFINISHED_CASES
        "GROUP BY j.id",
        PZ_VALUES(PZ_INTEGER(input_id), PZ_INTEGER(PZ_WANT_SHORT_LIST | PZ_WANT_LIST),
                  PZ_INTEGER(PZ_KNIGHTS_LIST_MOST_CELLS)));
    while (pz_rows_next(&rows)) {
        forecast->cases += (uint64_t)pz_rows_integer(&rows, 0);
        forecast->seconds += pz_rows_real(&rows, 1);
        forecast->lists_follow |= pz_rows_integer(&rows, 2) != 0;
    }
    return pz_rows_end(&rows, error);
}

/* A case that wants both waits for its first answer, and has no job for its count yet. */
static pz_status add_following_counts(pz_store *store, int64_t input_id, pz_forecast *forecast,
                                      pz_error *error) {
    pz_records records = pz_records_empty();
    pz_rows rows =
        pz_store_select(store,
                        PZ_SELECT_CASE UNFINISHED_CASES "AND c.wants & ?2 = ?2 AND c.first IS NULL "
                                                        "AND c.solutions IS NULL",
                        PZ_VALUES(PZ_INTEGER(input_id), PZ_INTEGER(PZ_WANT_FIRST | PZ_WANT_COUNT)));
    pz_status status = pz_case_rows_collect_valid(&rows, &records, error);
    for (size_t i = 0; i < records.count; i++)
        records.items[i].wants = PZ_WANT_COUNT;
    double seconds = 0;
    if (status == PZ_OK)
        status = pz_store_price_plan(store, &records, &seconds, error);
    forecast->seconds += seconds;
    pz_records_free(&records);
    return status;
}

pz_status pz_store_forecast(pz_store *store, int64_t input_id, pz_forecast *forecast,
                            pz_error *error) {
    *forecast = (pz_forecast){0};
    PZ_TRY(add_waiting_jobs(store, input_id, forecast, error));
    forecast->seconds += SECONDS_TO_SETTLE * (double)forecast->cases;
    return add_following_counts(store, input_id, forecast, error);
}
