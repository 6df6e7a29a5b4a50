/* A unit's result depends only on the job's kind, version, subject and largest K, so the units of
 * two equal jobs are interchangeable. Ranges are copied whole and never folded here: a later merge
 * may bring a longer copy of one. Where folded ranges overlap in part, the shorter is done again.
 */
#include "store/work/merge_units.h"

#include <inttypes.h>

#include "base/memory.h"
#include "sched/open_search.h"
#include "store/tables/case_row.h"
#include "store/tables/chunks.h"
#include "store/tables/queue.h"
#include "store/tables/units.h"
#include "store/work/plan.h"

typedef struct {
    pz_merger *merger;
    pz_merged_units *merged;
    pz_stored_job theirs;
    pz_job_estimate estimate;
    pz_records their_cases, our_cases; /* that need the job; pairs of one case */
    int64_t id;                        /* of the same job here, or 0 */
} job_merge;

pz_status pz_merger_list_started_jobs(pz_merger *merger, pz_ids *jobs, pz_error *error) {
    return pz_store_ids(
        merger->from,
        "SELECT DISTINCT id FROM unit CROSS JOIN job ON id = job_id WHERE state <> 'done'",
        PZ_NO_VALUES, jobs, error);
}

/* Their results have been merged, so our case has all that the job starts from. */
static pz_status find_cases(job_merge *self, pz_error *error) {
    PZ_AUTO(pz_records) waiting = pz_records_empty();
    pz_rows rows = pz_store_select(
        self->merger->from,
        PZ_SELECT_CASE "FROM puzzle_case AS c WHERE job_id = ? AND NOT done ORDER BY id",
        PZ_VALUES(PZ_INTEGER(self->theirs.id)));
    PZ_TRY(pz_case_rows_collect_valid(&rows, &waiting, error));
    for (size_t i = 0; i < waiting.count; i++) {
        pz_record *theirs = &waiting.items[i];
        PZ_AUTO(pz_record) ours = {0};
        bool valid;
        PZ_TRY(pz_case_row_find(self->merger->into, &theirs->key, &ours, &valid, error));
        if (valid && ours.id && (pz_record_missing(&ours) & self->theirs.job.kind->produces) &&
            pz_result_compare(&ours.result, &theirs->result, "", error) == PZ_OK) {
            pz_records_take(&self->our_cases, &ours);
            pz_records_take(&self->their_cases, theirs);
        }
    }
    return PZ_OK;
}

/* The units of a list stand for its first chunks, which are verified as a list of that length. */
static pz_status copy_partial_list(job_merge *self, uint64_t units, pz_error *error) {
    const pz_list_support *lists = pz_puzzle_of_kind(self->theirs.job.kind)->lists;
    pz_chunk last;
    if (units == 0 ||
        lists->make_chunk(&self->theirs.job, units - 1, (pz_bytes){0}, &last, error) != PZ_OK)
        return PZ_DAMAGED;
    const uint64_t boards = last.first_board + last.boards - 1;
    PZ_AUTO(pz_record) partial = self->their_cases.items[0];
    partial.result = (pz_result){.solutions = pz_xasprintf("%" PRIu64, boards), .listed = true};
    PZ_AUTO(pz_stored_chunks) chunks = pz_stored_chunks_of(self->merger->from);
    PZ_TRY(lists->verify(&partial, &chunks.source, NULL, error));
    return pz_merger_copy_chunks(self->merger, &partial, boards, &self->our_cases.items[0], error);
}

/* The planner then chooses between this job and those that our cases wait on. A job that has all
 * its units can be finished even if it failed here. */
static pz_status take_units(job_merge *self, const pz_done_ranges *both, pz_error *error) {
    pz_store *store = self->merger->into;
    const pz_planned_job planned = {self->theirs.job, .estimate = self->estimate};
    const pz_job_progress saved = {
        .progress = pz_done_ranges_fraction(both, &planned.job, self->estimate.units),
        .seconds = pz_done_ranges_seconds(both)};
    PZ_TRY(pz_job_row_queue(store, &planned, &self->id, error));
    PZ_TRY(pz_store_save_units(store, self->id, &planned.job, both, error));
    PZ_TRY(pz_store_save_progress(store, self->id, &saved, error));
    if (pz_done_ranges_units(both) >= self->estimate.units)
        PZ_TRY(pz_store_execute(
            store, "UPDATE job SET state = 'pending', error = NULL, priority = 0 WHERE id = ?",
            PZ_VALUES(PZ_INTEGER(self->id)), error));
    PZ_AUTO(pz_ids) jobs = {0};
    pz_ids_add(&jobs, self->id);
    for (size_t i = 0; i < self->our_cases.count; i++)
        pz_ids_add(&jobs, self->our_cases.items[i].job_id);
    return pz_store_replan_jobs(store, &jobs, NULL, error);
}

/* Returns the units that we gain, which a search does not count. */
static uint64_t join_units(const pz_job *job, pz_done_ranges *ours, pz_done_ranges *theirs,
                           pz_done_ranges *both, pz_merged_units *merged) {
    if (job->kind->search) {
        merged->conflict =
            pz_open_search_merge(job, ours, theirs, both, &merged->search_gains, NULL) != PZ_OK;
        return 0;
    }
    merged->conflict = pz_done_ranges_remove_conflicts(ours, theirs);
    *both = pz_done_ranges_union(ours, theirs);
    return pz_done_ranges_units(both) - pz_done_ranges_units(ours);
}

static pz_status merge_job(job_merge *self, pz_error *error) {
    const pz_job *job = &self->theirs.job;
    pz_store *into = self->merger->into, *from = self->merger->from;
    pz_merged_units *merged = self->merged;
    PZ_TRY(find_cases(self, error));
    int64_t parked;
    PZ_TRY(pz_store_integer(from, "SELECT " PZ_JOB_PARKED " FROM job WHERE id = ?",
                            PZ_VALUES(PZ_INTEGER(self->theirs.id)), &parked, error));
    PZ_TRY(pz_job_row_find_unfinished(into, job, &self->id, error));
    const bool useful = self->our_cases.count > 0 ||
                        ((parked || self->id) && !(job->kind->produces & PZ_WANT_ANY_LIST));
    if (!useful || pz_estimate_job(job, &self->estimate, error) != PZ_OK)
        return PZ_OK;
    PZ_AUTO(pz_done_ranges) theirs = {.block = PZ_FOLD_NOTHING}, ours = {.block = PZ_FOLD_NOTHING};
    PZ_TRY(pz_store_load_units(from, self->theirs.id, job, &theirs, &merged->damaged, error));
    PZ_TRY(pz_store_has_outdated_units(from, self->theirs.id, job, &merged->outdated, error));
    PZ_TRY(pz_store_load_units(into, self->id, job, &ours, &(bool){false}, error));

    PZ_AUTO(pz_done_ranges) both = {0};
    const uint64_t gain = join_units(job, &ours, &theirs, &both, merged);
    if (gain > 0 && self->estimate.output_bytes > 0)
        PZ_TRY(copy_partial_list(self, pz_done_ranges_next_gap(&theirs, 0), error));
    merged->new_units = gain;
    return gain > 0 || merged->search_gains || merged->conflict ? take_units(self, &both, error)
                                                                : PZ_OK;
}

pz_status pz_merger_add_units(pz_merger *merger, int64_t their_id, pz_merged_units *merged,
                              pz_error *error) {
    *merged = (pz_merged_units){0};
    job_merge self = {merger, merged, .their_cases = pz_records_empty(),
                      .our_cases = pz_records_empty()};
    pz_status status = pz_store_load_job(merger->from, their_id, &self.theirs, error);
    if (status == PZ_OK && self.theirs.id)
        status = merge_job(&self, error);
    merged->damaged |= self.theirs.damaged || status == PZ_DAMAGED; /* their row, or their chunks */
    pz_records_free(&self.our_cases);
    pz_records_free(&self.their_cases);
    pz_stored_job_free(&self.theirs);
    return status == PZ_DAMAGED ? PZ_OK : status;
}
