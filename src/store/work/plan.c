#include "store/work/plan.h"

#include "store/tables/case_row.h"
#include "store/tables/chunks.h"
#include "store/tables/known_jobs.h"
#include "store/tables/queue.h"
#include "store/work/apply_total.h"

typedef struct {
    pz_store *store;
    pz_records *records;
    bool unwritten; /* the records have no rows yet */
    pz_ids spare;   /* the jobs whose cases are all among the records */
    pz_ids *left;   /* the jobs that have lost a case, or that a new job overtakes */
} planning;

/* A new case's row is written once, with its job. */
static pz_status write_new_rows(planning *self, pz_error *error) {
    if (!self->unwritten)
        return PZ_OK;
    self->unwritten = false;
    return pz_case_rows_insert(self->store, self->records->items, self->records->count, error);
}

static pz_status assign(planning *self, pz_planned_job *planned, int64_t id, pz_error *error) {
    size_t moved = 0;
    for (size_t i = 0; i < planned->count; i++) {
        pz_record *record = planned->records[i];
        if (record->job_id == id)
            continue;
        pz_ids_add(self->left, record->job_id);
        record->job_id = id;
        planned->records[moved++] = record;
    }
    return pz_case_rows_assign(self->store, id, planned->records, self->unwritten ? 0 : moved,
                               error);
}

/* A damaged total is not used: the work is simply done again. */
static pz_status use_total(planning *self, pz_planned_job *planned, pz_error *error) {
    PZ_AUTO(pz_stored_job) stored = {0};
    PZ_TRY(write_new_rows(self, error));
    PZ_TRY(pz_store_load_job(self->store, planned->known->id, &stored, error));
    if (!stored.id || !stored.has_total) {
        planned->known->state = PZ_KNOWN_UNUSABLE;
        return PZ_OK;
    }
    if (pz_store_apply_total(self->store, &stored, pz_buffer_bytes(&stored.total), planned->records,
                             planned->count, &(bool){false}, error) != PZ_OK)
        return PZ_FAILED;
    return assign(self, planned, stored.id, error);
}

/* Results from totals change what the cases need next, so a plan that uses any is made again. */
static pz_status follow_plan(planning *self, const pz_plan *plan, bool *again, pz_error *error) {
    *again = false;
    for (pz_planned_job *job = plan->items; job < plan->items + plan->count; job++)
        if (job->known && job->known->state == PZ_KNOWN_FINISHED) {
            PZ_TRY(use_total(self, job, error));
            *again = true;
        }
    for (pz_planned_job *job = plan->items; job < plan->items + plan->count && !*again; job++) {
        int64_t id = job->known && job->known->state == PZ_KNOWN_NEEDED ? job->known->id : 0;
        if (!id)
            PZ_TRY(pz_job_row_queue(self->store, job, &id, error));
        PZ_TRY(assign(self, job, id, error));
    }
    return write_new_rows(self, error);
}

static pz_status plan_records(planning *self, pz_error *error) {
    PZ_CLEANUP(pz_known_jobs_free) pz_planner planner = {.memory = pz_store_memory(self->store)};
    PZ_TRY(pz_store_load_known_jobs(self->store, self->records, &self->spare, &planner, error));
    for (bool again = true; again;) {
        PZ_AUTO(pz_plan) plan = {0};
        PZ_TRY(pz_make_plan(&planner, self->records->items, self->records->count, &plan, error));
        PZ_TRY(follow_plan(self, &plan, &again, error));
    }
    for (size_t i = 0; i < planner.known_count; i++)
        pz_ids_add(self->left, planner.known[i].overtaken ? planner.known[i].id : 0);
    return PZ_OK;
}

static pz_status plan_and_settle(pz_store *store, pz_records *records, bool unwritten,
                                 pz_error *error) {
    PZ_AUTO(pz_ids) left = {0};
    PZ_TRY(plan_records(&(planning){store, records, unwritten, .left = &left}, error));
    return left.count > 0 ? pz_store_replan_jobs(store, &left, NULL, error) : PZ_OK;
}

pz_status pz_store_plan(pz_store *store, pz_records *records, pz_error *error) {
    return plan_and_settle(store, records, false, error);
}

pz_status pz_store_add_cases(pz_store *store, pz_records *records, pz_error *error) {
    return plan_and_settle(store, records, true, error);
}

#define SELECT_WAITING                                                                             \
    PZ_SELECT_CASE                                                                                 \
    ", state = 'failed' OR error NOT NULL, kind FROM puzzle_case AS c JOIN job ON job.id = "       \
    "job_id "                                                                                      \
    "WHERE NOT done AND state <> 'done' AND "

enum { CANNOT_RUN = PZ_CASE_WIDTH, KIND };

/* A case can gain from a new plan only if other jobs could answer it, or if its own cannot run or
 * produces nothing that it still wants. */
static bool is_movable(const pz_rows *rows, const pz_record *record) {
    const char *name = pz_rows_text(rows, KIND);
    const pz_job_kind *kind = name ? pz_job_kind_named(name) : NULL;
    return pz_rows_integer(rows, CANNOT_RUN) || pz_may_use_known_job(record) ||
           (kind && !(kind->produces & pz_record_missing(record)));
}

static pz_status load_movable(pz_store *store, const char *sql, pz_ids *ids, pz_records *records,
                              pz_error *error) {
    pz_ids_sort_unique(ids);
    for (size_t i = 0; i < ids->count; i++) {
        pz_rows rows = pz_store_select(store, sql, PZ_VALUES(PZ_INTEGER(ids->items[i])));
        for (pz_record record; pz_rows_next(&rows); pz_result_free(&record.result))
            if (pz_case_row_decode(&rows, &record) && is_movable(&rows, &record))
                pz_records_take(records, &record);
        PZ_TRY(pz_rows_end(&rows, error));
    }
    return PZ_OK;
}

pz_status pz_store_replan_cases(pz_store *store, pz_ids *cases, pz_error *error) {
    PZ_AUTO(pz_records) waiting = pz_records_empty();
    PZ_TRY(load_movable(store, SELECT_WAITING "c.id = ?", cases, &waiting, error));
    return pz_store_plan(store, &waiting, error);
}

/* Saved units are of no more use once the same job has finished, as it may have in a merged file.
 */
#define HAS_FINISHED                                                                               \
    "EXISTS (SELECT 1 FROM job AS same WHERE digest = job.digest AND reach >= job.reach "          \
    "AND state = 'done' AND (id > job.id OR total NOT NULL) "                                      \
    "AND id NOT IN (SELECT job_id FROM dropped_result))"

/* The units of a list stand for its first chunks, so both stay or both go. */
static pz_status retire_if_idle(pz_store *store, int64_t job_id, uint64_t *dropped,
                                pz_error *error) {
    enum { IN_USE, NO_WORK, SAVED_WORK };
    const pz_values id = PZ_VALUES(PZ_INTEGER(job_id));
    int64_t found;
    PZ_TRY(pz_store_integer(store,
                            "SELECT 1 + (" PZ_JOB_HAS_UNITS " AND NOT " HAS_FINISHED
                            ") FROM job WHERE id = ? AND state <> 'done' AND " PZ_JOB_IDLE,
                            id, &found, error));
    if (found == IN_USE)
        return PZ_OK;
    if (found == SAVED_WORK && !dropped)
        return pz_store_execute(
            store, "UPDATE job SET state = 'pending', priority = NULL, error = NULL WHERE id = ?",
            id, error);
    if (dropped)
        ++*dropped;
    int64_t list_case;
    PZ_TRY(pz_store_case_of_list_job(store, job_id, &list_case, error));
    PZ_TRY(pz_store_execute(store,
                            "DELETE FROM chunk WHERE case_id IN "
                            "(SELECT id FROM puzzle_case WHERE id = ? AND stored_bytes IS NULL)",
                            PZ_VALUES(PZ_INTEGER(list_case)), error));
    PZ_TRY(pz_store_execute(store, "UPDATE puzzle_case SET job_id = count_job_id WHERE job_id = ?",
                            id, error));
    return pz_store_execute(store, "DELETE FROM job WHERE id = ?", id, error);
}

/* Jobs that are overtaken here are left alone, or two jobs could overtake each other for ever. */
pz_status pz_store_replan_jobs(pz_store *store, pz_ids *jobs, uint64_t *dropped, pz_error *error) {
    PZ_AUTO(pz_records) waiting = pz_records_empty();
    PZ_AUTO(pz_ids) left = {0};
    PZ_TRY(load_movable(store, SELECT_WAITING "job.id = ?", jobs, &waiting, error));
    PZ_TRY(plan_records(&(planning){store, &waiting, .spare = *jobs, &left}, error));
    for (size_t i = 0; i < jobs->count; i++)
        PZ_TRY(retire_if_idle(store, jobs->items[i], dropped, error));
    return PZ_OK;
}

/* A job that cannot be read or estimated is left to fail when it is dispatched. */
pz_status pz_store_refit_jobs(pz_store *store, const int64_t *jobs, size_t count, bool sharded,
                              pz_error *error) {
    PZ_AUTO(pz_stored_job) stored = {0};
    PZ_AUTO(pz_ids) movable = {0};
    for (size_t i = 0; i < count; i++) {
        bool pending; /* it may have ended since it was listed */
        PZ_TRY(pz_store_job_pending(store, jobs[i], &pending, error));
        PZ_TRY(pz_store_load_job(store, pending ? jobs[i] : 0, &stored, error));
        pz_planned_job planned = {.job = stored.job};
        if (!stored.id || pz_estimate_job(&stored.job, &planned.estimate, error) != PZ_OK)
            continue;
        PZ_TRY(pz_job_row_queue(store, &planned, &stored.id, error));
        if ((stored.job.kind->answers && !sharded) ||
            pz_memory_needed(&planned.estimate) > pz_store_memory(store))
            pz_ids_add(&movable, stored.id);
    }
    return pz_store_replan_jobs(store, &movable, NULL, error);
}
