#include "store/work/replan_cases.h"

#include <math.h>

#include "store/tables/case_row.h"
#include "store/tables/jobs.h"
#include "store/work/plan.h"
#include "store/work/replan_jobs.h"

typedef struct {
    pz_planner planner;
    pz_store *store;
    pz_records moved;
    pz_ids left_jobs;
} replanning;

/* The most that a job may cost for a case to leave this one for it. A failed job is left for any
 * other, unless its saved units make it the quicker to finish. */
static pz_status find_limit(pz_store *store, int64_t job_id, double *seconds, pz_error *error) {
    pz_rows rows = pz_store_select(store,
                                   "SELECT state = 'failed', progress > 0, " PZ_JOB_ESTIMATE_LEFT
                                   " FROM job WHERE id = ?",
                                   PZ_VALUES(PZ_INTEGER(job_id)));
    *seconds = 0;
    if (pz_rows_next(&rows)) {
        const bool failed = pz_rows_integer(&rows, 0), started = pz_rows_integer(&rows, 1);
        const double left = pz_rows_real(&rows, 2);
        *seconds = !failed ? PZ_MAX_EXTRA_WORK * left : started ? left : INFINITY;
    }
    return pz_rows_end(&rows, error);
}

static pz_status consider_job(pz_planner *planner, const pz_job *job, pz_record *const *records,
                              size_t count, pz_error *error) {
    replanning *replan = (replanning *)planner;
    double cost, limit = 0;
    PZ_TRY(pz_job_seconds(job, &cost, error));
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || records[i]->job_id != records[i - 1]->job_id)
            PZ_TRY(find_limit(replan->store, records[i]->job_id, &limit, error));
        if (cost > limit)
            continue;
        pz_ids_add(&replan->left_jobs, records[i]->job_id);
        pz_records_take(&replan->moved, records[i]);
    }
    return PZ_OK;
}

static pz_status load_if_slow(pz_store *store, int64_t id, pz_records *records, pz_error *error) {
    pz_rows rows = pz_store_select(
        store,
        PZ_SELECT_CASE "FROM puzzle_case AS c JOIN job ON job.id = job_id WHERE c.id = ? "
                       "AND NOT done AND (state = 'failed' OR " PZ_JOB_ESTIMATE_LEFT " > ?)",
        PZ_VALUES(PZ_INTEGER(id), PZ_REAL(PZ_SHORT_WAIT)));
    return pz_case_rows_collect_valid(&rows, records, error);
}

pz_status pz_store_replan_cases(pz_store *store, pz_ids *cases, pz_error *error) {
    pz_records waiting = pz_records_empty();
    replanning replan = {{consider_job}, store, .moved = pz_records_empty()};
    pz_status status;
    PZ_TRY_OUT(pz_store_remove_covered_jobs(store, error));
    pz_ids_sort_unique(cases);
    for (size_t i = 0; i < cases->count; i++)
        PZ_TRY_OUT(load_if_slow(store, cases->items[i], &waiting, error));
    PZ_TRY_OUT(pz_plan_records(waiting.items, waiting.count, &replan.planner, error));
    PZ_TRY_OUT(pz_store_plan(store, &replan.moved, error));
    status = pz_store_replan_jobs(store, &replan.left_jobs, &(uint64_t){0}, error);
out:
    pz_ids_free(&replan.left_jobs);
    pz_records_free(&replan.moved);
    pz_records_free(&waiting);
    return status;
}
