#include "store/work/replan_jobs.h"

#include "store/tables/case_row.h"
#include "store/tables/jobs.h"
#include "store/work/plan.h"

/* As a part of the time that a started job has left. The model is rough, so only a clear gain is
 * worth its units. */
static const double MAX_RESTART_COST = 0.5;

/* A failed job may have failed because a case that is not its own waits on it. Its cases are
 * planned again if its own would stay, which keeps its units. */
static pz_status plan_if_quicker(pz_store *store, int64_t job_id, pz_records *waiting,
                                 pz_error *error) {
    pz_rows rows = pz_store_select(
        store,
        "SELECT state = 'failed', " PZ_JOB_ESTIMATE_LEFT
        " * min(1, coalesce((1 - r.progress) / (1 - job.progress), 1)) FROM job "
        "LEFT JOIN running_job AS r ON r.job_id = id WHERE id = ? AND " PZ_JOB_STARTED,
        PZ_VALUES(PZ_INTEGER(job_id)));
    const bool started = pz_rows_next(&rows), failed = started && pz_rows_integer(&rows, 0);
    const double seconds_left = started ? pz_rows_real(&rows, 1) : 0;
    PZ_TRY(pz_rows_end(&rows, error));
    if (started) {
        pz_plan_estimate plan;
        PZ_TRY(pz_store_estimate_plan(store, waiting, &plan, error));
        if (plan.seconds >= MAX_RESTART_COST * seconds_left && !(failed && plan.keeps_job))
            return PZ_OK;
    }
    return pz_store_plan(store, waiting, error);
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

static pz_status remove_if_covered(pz_store *store, int64_t job_id, pz_error *error) {
    int64_t cover;
    PZ_TRY(pz_store_integer(
        store,
        "SELECT job.id FROM job AS small CROSS JOIN job INDEXED BY job_by_digest ON job.digest = "
        "small.digest AND job.reach > small.reach "
        "WHERE small.id = ?1 AND job.state = 'pending' AND job.kind = small.kind AND job.subject = "
        "small.subject AND " PZ_JOB_ESTIMATE_LEFT
        " <= max(small.estimate / ?2, ?3) ORDER BY job.reach DESC",
        PZ_VALUES(PZ_INTEGER(job_id), PZ_REAL(PZ_MAX_EXTRA_WORK), PZ_REAL(PZ_SHORT_WAIT)), &cover,
        error));
    if (!cover)
        return PZ_OK;
    PZ_TRY(pz_store_execute(store,
                            "UPDATE puzzle_case SET job_id = ? WHERE job_id = ? AND NOT done",
                            PZ_VALUES(PZ_INTEGER(cover), PZ_INTEGER(job_id)), error));
    return pz_store_execute(store, "DELETE FROM job WHERE id = ?", PZ_VALUES(PZ_INTEGER(job_id)),
                            error);
}

pz_status pz_store_remove_covered_jobs(pz_store *store, pz_error *error) {
    pz_ids jobs = {0};
    pz_status status = pz_store_ids(
        store, "SELECT id FROM job WHERE state = 'pending' AND reach > 0 AND NOT " PZ_JOB_STARTED,
        PZ_NO_VALUES, &jobs, error);
    for (size_t i = 0; i < jobs.count && status == PZ_OK; i++)
        status = remove_if_covered(store, jobs.items[i], error);
    pz_ids_free(&jobs);
    return status;
}
