#include "store/hasten.h"

#include <math.h>
#include <stdlib.h>

#include "store/case_row.h"
#include "store/plan.h"
#include "store/release.h"

/* The old job mostly still has to be done, so the new one may add only this part of its time. */
static const double MOST_EXTRA_WORK = 0.05;
static const double SHORT_WAIT = 1;

typedef struct {
    pz_planner planner;
    pz_store *store;
    pz_records movers;
    pz_ids left_jobs;
} trial;

static pz_status seconds_to_wait(pz_store *store, int64_t job_id, double *seconds,
                                 pz_error *error) {
    pz_rows rows = pz_store_select(
        store, "SELECT state = 'failed', estimate * (1 - progress) FROM job WHERE id = ?",
        PZ_VALUES(PZ_INTEGER(job_id)));
    *seconds = 0;
    if (pz_rows_next(&rows))
        *seconds = pz_rows_integer(&rows, 0) ? INFINITY : pz_rows_real(&rows, 1);
    return pz_rows_end(&rows, error);
}

static pz_status weigh_offer(pz_planner *planner, const pz_job *job, pz_record *const *records,
                             size_t count, pz_error *error) {
    trial *offers = (trial *)planner;
    double cost, wait;
    PZ_TRY(pz_job_estimate(job, &cost, error));
    for (size_t i = 0; i < count; i++) {
        PZ_TRY(seconds_to_wait(offers->store, records[i]->job_id, &wait, error));
        if (cost > MOST_EXTRA_WORK * wait)
            continue;
        pz_ids_add(&offers->left_jobs, records[i]->job_id);
        pz_records_take(&offers->movers, records[i]);
    }
    return PZ_OK;
}

static pz_status load_if_far_off(pz_store *store, int64_t id, pz_records *records,
                                 pz_error *error) {
    pz_rows rows = pz_store_select(
        store,
        PZ_SELECT_CASE "FROM puzzle_case AS c JOIN job ON job.id = job_id WHERE c.id = ? "
                       "AND NOT done AND (state = 'failed' OR estimate * (1 - progress) > ?)",
        PZ_VALUES(PZ_INTEGER(id), PZ_REAL(SHORT_WAIT)));
    return pz_case_rows_collect_sound(&rows, records, error);
}

static pz_status find_movers(trial *offers, const pz_records *waiting, pz_error *error) {
    pz_record **records = pz_records_pointers(waiting);
    pz_status status = PZ_OK;
    for (size_t first = 0, end = 0; first < waiting->count && status == PZ_OK; first = end) {
        const pz_puzzle *puzzle = records[first]->question.puzzle;
        while (end < waiting->count && records[end]->question.puzzle == puzzle)
            end++;
        status = puzzle->plan(records + first, end - first, &offers->planner, error);
    }
    free(records);
    return status;
}

pz_status pz_store_hasten(pz_store *store, pz_ids *cases, pz_error *error) {
    pz_records waiting = pz_records_empty();
    trial offers = {{weigh_offer}, store, .movers = pz_records_empty()};
    pz_status status;
    pz_ids_make_distinct(cases); /* which also brings each puzzle's together */
    for (size_t i = 0; i < cases->count; i++)
        PZ_TRY_OUT(load_if_far_off(store, cases->items[i], &waiting, error));
    PZ_TRY_OUT(find_movers(&offers, &waiting, error));
    PZ_TRY_OUT(pz_store_plan(store, &offers.movers, error));
    status = pz_store_review_jobs(store, &offers.left_jobs, &(uint64_t){0}, error);
out:
    pz_ids_free(&offers.left_jobs);
    pz_records_free(&offers.movers);
    pz_records_free(&waiting);
    return status;
}
