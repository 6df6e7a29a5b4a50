#include "store/work/forecast.h"

#include "store/tables/case_row.h"
#include "store/tables/jobs.h"
#include "store/work/plan.h"

/* Saving one case's result, which is most of the time when one job answers a million. */
static const double SECONDS_PER_CASE = 1e-5;

/* With ?1 an input's id, or 0 for all. */
#define UNFINISHED_CASES                                                                           \
    "FROM job JOIN puzzle_case AS c ON c.job_id = job.id "                                         \
    "WHERE job.state IN ('pending', 'failed') AND NOT c.done AND (?1 = 0 OR EXISTS "               \
    "(SELECT 1 FROM input_case WHERE case_id = c.id AND input_id = ?1)) "

static pz_status add_waiting_jobs(pz_store *store, int64_t input_id, pz_forecast *forecast,
                                  pz_error *error) {
    pz_rows rows = pz_store_select(
        store,
        "SELECT count(*), iif(state = 'pending', " PZ_JOB_SECONDS_LEFT ", 0), kind, "
        "min(iif(c.wants & ?2 AND c.solutions IS NULL, c.m * c.n, NULL)) " UNFINISHED_CASES
        "GROUP BY job.id",
        PZ_VALUES(PZ_INTEGER(input_id), PZ_INTEGER(PZ_WANT_SHORT_LIST | PZ_WANT_LIST)));
    while (pz_rows_next(&rows)) {
        forecast->cases += (uint64_t)pz_rows_integer(&rows, 0);
        forecast->seconds += pz_rows_real(&rows, 1);
        const pz_job_kind *kind = pz_job_kind_named(pz_rows_text(&rows, 2));
        const pz_list_support *lists = kind ? pz_puzzle_of_kind(kind)->lists : NULL;
        forecast->lists_follow |= lists && !pz_rows_is_null(&rows, 3) &&
                                  (uint64_t)pz_rows_integer(&rows, 3) <= lists->max_cells;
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
    pz_plan_estimate plan = {0};
    if (status == PZ_OK)
        status = pz_store_estimate_plan(store, &records, &plan, error);
    forecast->seconds += plan.seconds;
    pz_records_free(&records);
    return status;
}

pz_status pz_store_forecast(pz_store *store, int64_t input_id, pz_forecast *forecast,
                            pz_error *error) {
    *forecast = (pz_forecast){0};
    PZ_TRY(add_waiting_jobs(store, input_id, forecast, error));
    forecast->seconds += SECONDS_PER_CASE * (double)forecast->cases;
    return add_following_counts(store, input_id, forecast, error);
}
