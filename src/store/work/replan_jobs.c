#include "store/work/replan_jobs.h"

#include "store/tables/case_row.h"
#include "store/tables/queue.h"
#include "store/work/plan.h"

/* As a part of the time that a started job has left. The model is rough, so only a clear gain is
 * worth its units. */
static const double MAX_RESTART_COST = 0.5;

/* A job has started once it runs: a unit may take many minutes before it is saved. */
static pz_status find_progress(pz_store *store, int64_t job_id, bool *started, double *seconds_left,
                               pz_error *error) {
    pz_rows rows = pz_store_select(
        store,
        "SELECT " PZ_JOB_SECONDS_LEFT
        " * min(1, coalesce((1 - r.progress) / (1 - job.progress), 1)) FROM job "
        "LEFT JOIN running_job AS r ON r.job_id = id "
        "WHERE id = ?1 AND (r.job_id NOT NULL OR EXISTS (SELECT 1 FROM unit WHERE job_id = ?1))",
        PZ_VALUES(PZ_INTEGER(job_id)));
    *started = pz_rows_next(&rows);
    *seconds_left = *started ? pz_rows_real(&rows, 0) : 0;
    return pz_rows_end(&rows, error);
}

static pz_status plan_if_quicker(pz_store *store, int64_t job_id, pz_records *waiting,
                                 pz_error *error) {
    bool started;
    double left, restart = 0;
    PZ_TRY(find_progress(store, job_id, &started, &left, error));
    if (started)
        PZ_TRY(pz_store_estimate_plan(store, waiting, &restart, error));
    return !started || restart < MAX_RESTART_COST * left ? pz_store_plan(store, waiting, error)
                                                         : PZ_OK;
}

static pz_status replan_job(pz_store *store, int64_t job_id, uint64_t *deleted, pz_error *error) {
    const pz_values id = PZ_VALUES(PZ_INTEGER(job_id));
    pz_records waiting = pz_records_empty();
    pz_rows rows = pz_store_select(
        store, PZ_SELECT_CASE "FROM puzzle_case AS c WHERE job_id = ? AND NOT done ORDER BY id",
        id);
    pz_status status = pz_case_rows_collect_valid(&rows, &waiting, error);
    if (status == PZ_OK && waiting.count > 0)
        status = plan_if_quicker(store, job_id, &waiting, error);
    pz_records_free(&waiting);
    PZ_TRY(status);
    PZ_TRY(pz_store_execute(store,
                            "DELETE FROM job WHERE id = ?1 AND state <> 'done' AND NOT EXISTS "
                            "(SELECT 1 FROM puzzle_case WHERE job_id = ?1 AND NOT done)",
                            id, error));
    *deleted += pz_store_changes(store);
    return PZ_OK;
}

pz_status pz_store_replan_jobs(pz_store *store, pz_ids *jobs, uint64_t *deleted, pz_error *error) {
    pz_ids_sort_unique(jobs);
    for (size_t i = 0; i < jobs->count; i++)
        PZ_TRY(replan_job(store, jobs->items[i], deleted, error));
    return PZ_OK;
}
