#include "crunch/checkpoint.h"

#include <assert.h>
#include <math.h>

#include "base/clock.h"
#include "base/quantity.h"
#include "puzzles/puzzle.h"
#include "store/tables/chunks.h"
#include "store/tables/queue.h"
#include "store/tables/units.h"
#include "store/work/plan.h"

enum { MAX_FAILURES_SHOWN = 10, LARGE_LIST = 64 << 20, REFIT_BATCH = 256 };

/* Others wait while a transaction lasts, and so does a signal. */
static const double MAX_TRANSACTION_SECONDS = 0.25;

/* A job that fails is recorded, and the run goes on. It keeps its saved units for a retry, unless
 * their total was shown to be wrong. */
static pz_status fail_job(pz_checkpoint *checkpoint, int64_t job_id, const char *reason,
                          pz_error *error) {
    pz_scheduler_drop(checkpoint->scheduler, job_id);
    PZ_TRY(pz_store_fail_job(checkpoint->store, job_id, reason, error));
    if (checkpoint->saved.failures++ >= MAX_FAILURES_SHOWN)
        return PZ_OK;
    pz_name name;
    PZ_TRY(pz_store_job_description(checkpoint->store, job_id, &name, error));
    pz_progress_printer_warn(checkpoint->printer, "Failed: %s: %s", name.text, reason);
    return PZ_OK;
}

/* The bytes of a list that are still to be stored: by the model, or by the reported chunks if they
 * suggest less. A guess that is too low does no harm, since each report brings a new one. */
static double bytes_left(const pz_job_report *report) {
    double reported = 0;
    for (size_t i = 0; i < report->outputs.count; i++)
        reported += (double)report->outputs.items[i].bytes.size;
    const double whole =
        fmin((double)report->estimate.output_bytes, reported / report->recent.fraction);
    return whole * (1 - report->fraction + report->recent.fraction);
}

/* Refusing a list that will not fit keeps the disk from filling and ending the run. */
static pz_status check_free_space(pz_checkpoint *checkpoint, const pz_job_report *report,
                                  pz_error *refusal, pz_error *error) {
    const double needed = bytes_left(report);
    if (needed < LARGE_LIST || report->state == PZ_TASK_FINISHED)
        return PZ_OK;
    double free_space;
    PZ_TRY(pz_store_free_space(checkpoint->store, &free_space, error));
    if (needed > free_space)
        pz_error_set(
            refusal,
            "storing the list needs about %s more, but the disk has %s free; make room, or "
            "drop the case and ask for want=count",
            pz_format_size(needed).text, pz_format_size(free_space).text);
    return PZ_OK;
}

static pz_status save_chunks(pz_checkpoint *checkpoint, const pz_job_report *report, bool *stored,
                             pz_error *error) {
    assert(report->outputs.count <= report->recent.units);
    pz_error refusal;
    refusal.message[0] = '\0';
    if (report->outputs.count > 0)
        PZ_TRY(check_free_space(checkpoint, report, &refusal, error));
    *stored = !refusal.message[0];
    for (size_t i = 0; i < report->outputs.count && *stored; i++) {
        const pz_output *output = &report->outputs.items[i];
        pz_chunk chunk;
        *stored =
            pz_puzzle_of_kind(report->job.kind)
                ->lists->make_chunk(&report->job, output->unit, pz_buffer_bytes(&output->bytes),
                                    &chunk, &refusal) == PZ_OK;
        if (*stored)
            PZ_TRY(pz_store_add_chunk(checkpoint->store, report->job_id, &chunk, error));
    }
    return *stored ? PZ_OK : fail_job(checkpoint, report->job_id, refusal.message, error);
}

static pz_status save_progress(pz_checkpoint *checkpoint, const pz_job_report *report,
                               const pz_done_ranges *done_ranges, pz_error *error) {
    const pz_heartbeat *heartbeat = &checkpoint->eta->heartbeat;
    const pz_job_progress progress = {
        .progress = pz_done_ranges_fraction(done_ranges, &report->job, report->estimate.units),
        .seconds = pz_done_ranges_seconds(done_ranges),
        .kernel = heartbeat->kernel,
        .host = heartbeat->host};
    return pz_store_save_progress(checkpoint->store, report->job_id, &progress, error);
}

static pz_status save_units(pz_checkpoint *checkpoint, const pz_job_report *report,
                            const pz_done_ranges *done_ranges, pz_error *error) {
    PZ_TRY(save_progress(checkpoint, report, done_ranges, error));
    return pz_store_save_units(checkpoint->store, report->job_id, &report->job, done_ranges, error);
}

/* Returns whether `both` differs from what the report has. Two searches that contradict each other
 * are both discarded. */
static bool join_units(const pz_job_report *report, const pz_done_ranges *stored,
                       pz_done_ranges *both) {
    const pz_done_ranges *reported = &report->done_ranges;
    bool gains;
    if (report->job.kind->search)
        return pz_open_search_merge(&report->job, reported, stored, both, &gains, NULL) != PZ_OK ||
               gains;
    *both = pz_done_ranges_union(reported, stored);
    return pz_done_ranges_units(both) > pz_done_ranges_units(reported);
}

/* A merge may have added units since the job was dispatched. If the database has any that the
 * report lacks, this saves the units of both, and has the job dispatched again from there. */
static pz_status keep_merged_units(pz_checkpoint *checkpoint, const pz_job_report *report,
                                   bool *kept, pz_error *error) {
    const uint64_t reported = pz_done_ranges_units(&report->done_ranges);
    uint64_t stored_units = 0;
    *kept = false;
    if (report->state == PZ_TASK_FINISHED || reported == 0)
        return PZ_OK;
    const bool search = report->job.kind->search;
    assert(search || report->recent.units <= reported);
    PZ_TRY(pz_store_count_units(checkpoint->store, report->job_id, &stored_units, error));
    if (!search && stored_units <= reported - report->recent.units)
        return PZ_OK;
    PZ_AUTO(pz_done_ranges) stored = {.block = PZ_FOLD_NOTHING};
    PZ_TRY(pz_store_load_units(checkpoint->store, report->job_id, &report->job, &stored,
                               &(bool){false}, error));
    PZ_AUTO(pz_done_ranges) both = {0};
    *kept = join_units(report, &stored, &both);
    if (!*kept)
        return PZ_OK;
    pz_scheduler_drop(checkpoint->scheduler, report->job_id);
    checkpoint->requeued = true;
    return save_units(checkpoint, report, &both, error);
}

/* Sets `more` if cases are left for another batch. A job that is not finished by its first batch
 * has its total saved as units. */
static pz_status finish_batch(pz_checkpoint *checkpoint, const pz_job_report *report,
                              pz_finish_state *finish_state, bool first, bool *more,
                              pz_error *error) {
    assert(report->state == PZ_TASK_FINISHED &&
           pz_done_ranges_next_gap(&report->done_ranges, 0) >= report->estimate.units);
    const uint64_t cases_before = finish_state->cases;
    const pz_status status =
        pz_store_finish_job(checkpoint->store, report->job_id,
                            pz_done_ranges_total(&report->done_ranges), finish_state, error);
    checkpoint->saved.cases += finish_state->cases - cases_before;
    *more = status == PZ_OK && !finish_state->finished;
    if (finish_state->job_failed) {
        const pz_error reason = *error;
        PZ_TRY(save_units(checkpoint, report,
                          status == PZ_WRONG_TOTAL ? &(pz_done_ranges){0} : &report->done_ranges,
                          error));
        return fail_job(checkpoint, report->job_id, reason.message, error);
    }
    PZ_TRY(status);
    checkpoint->saved.jobs += finish_state->finished;
    return *more && first ? save_units(checkpoint, report, &report->done_ranges, error) : PZ_OK;
}

static pz_status save_report(pz_checkpoint *checkpoint, const pz_job_report *report,
                             bool *finishing, pz_error *error) {
    assert(report->state != PZ_TASK_DROPPED &&
           (report->state == PZ_TASK_FAILED) == (report->failure != NULL));
    bool pending, merged, stored = true;
    PZ_TRY(pz_store_job_pending(checkpoint->store, report->job_id, &pending, error));
    if (!pending) {
        pz_scheduler_drop(checkpoint->scheduler, report->job_id);
        return PZ_OK;
    }
    PZ_TRY(keep_merged_units(checkpoint, report, &merged, error));
    if (!merged) /* or else the merged list is further on */
        PZ_TRY(save_chunks(checkpoint, report, &stored, error));
    if (!stored)
        return PZ_OK;
    pz_eta_learn(checkpoint->eta, report);
    checkpoint->saved.units += report->recent.units;
    checkpoint->saved.seconds += report->recent.seconds;
    if (report->state == PZ_TASK_FINISHED) {
        PZ_TRY(save_progress(checkpoint, report, &report->done_ranges, error));
        return finish_batch(checkpoint, report, &(pz_finish_state){0}, true, finishing, error);
    }
    /* A fold that failed has left no ranges, which is no reason to delete the saved ones. */
    if (report->done_ranges.count > 0 && !merged)
        PZ_TRY(save_units(checkpoint, report, &report->done_ranges, error));
    return report->failure ? fail_job(checkpoint, report->job_id, report->failure, error) : PZ_OK;
}

static pz_job_report *take_first(pz_job_report **list) {
    pz_job_report *first = *list;
    *list = first->next;
    first->next = NULL;
    return first;
}

static pz_status save_next_report(pz_checkpoint *checkpoint, pz_error *error) {
    bool finishing = false;
    PZ_TRY(save_report(checkpoint, checkpoint->unsaved, &finishing, error));
    pz_job_report *report = take_first(&checkpoint->unsaved), **end = &checkpoint->finishing;
    if (!finishing) {
        pz_job_reports_free(report);
        return PZ_OK;
    }
    while (*end)
        end = &(*end)->next;
    *end = report;
    return PZ_OK;
}

static pz_status update_finishing_eta(pz_checkpoint *checkpoint, pz_error *error) {
    const pz_job_report *report = checkpoint->finishing;
    int64_t last_case;
    PZ_TRY(pz_store_last_case(checkpoint->store, report->job_id, &last_case, error));
    const int64_t at_case = checkpoint->finish_state.last_case;
    pz_eta_set_finishing(checkpoint->eta, report, at_case ? at_case : last_case, last_case);
    return PZ_OK;
}

static pz_status continue_finishing(pz_checkpoint *checkpoint, pz_error *error) {
    const pz_job_report *report = checkpoint->finishing;
    assert(!checkpoint->unsaved);
    bool pending, more = false;
    PZ_TRY(pz_store_job_pending(checkpoint->store, report->job_id, &pending, error));
    if (pending)
        PZ_TRY(finish_batch(checkpoint, report, &checkpoint->finish_state, false, &more, error));
    if (more)
        return update_finishing_eta(checkpoint, error);
    checkpoint->finish_state = (pz_finish_state){0};
    pz_eta_set_finishing(checkpoint->eta, NULL, 0, 0);
    pz_job_reports_free(take_first(&checkpoint->finishing));
    return PZ_OK;
}

static pz_status refit_stale_jobs(pz_checkpoint *checkpoint, pz_error *error) {
    pz_ids *stale = &checkpoint->stale;
    const size_t count = stale->count < REFIT_BATCH ? stale->count : REFIT_BATCH;
    stale->count -= count;
    checkpoint->requeued = true;
    return pz_store_refit_jobs(checkpoint->store, stale->items + stale->count, count,
                               checkpoint->sharded, error);
}

/* Reports come first, since only they would be lost in a crash. */
static pz_status save_batch(pz_checkpoint *checkpoint, pz_error *error) {
    const double end = pz_clock_now() + MAX_TRANSACTION_SECONDS;
    if (!checkpoint->unsaved)
        checkpoint->unsaved = pz_scheduler_collect(checkpoint->scheduler);
    while (pz_checkpoint_behind(checkpoint) && pz_clock_now() < end)
        PZ_TRY(checkpoint->unsaved     ? save_next_report(checkpoint, error)
               : checkpoint->finishing ? continue_finishing(checkpoint, error)
                                       : refit_stale_jobs(checkpoint, error));
    pz_eta_update(checkpoint->eta, checkpoint->scheduler);
    return pz_store_write_heartbeat(checkpoint->store, &checkpoint->eta->heartbeat, error);
}

pz_status pz_checkpoint_save(pz_checkpoint *checkpoint, bool *begun, pz_error *error) {
    PZ_TRY(pz_store_try_begin_write(checkpoint->store, begun, error));
    return *begun ? pz_store_end(checkpoint->store, save_batch(checkpoint, error), error) : PZ_OK;
}

pz_status pz_checkpoint_save_stopped(pz_checkpoint *checkpoint, pz_error *error) {
    pz_heartbeat stopped = checkpoint->eta->heartbeat;
    stopped.count = 0;
    bool begun;
    PZ_TRY(pz_store_try_begin_write(checkpoint->store, &begun, error));
    return begun ? pz_store_end(checkpoint->store,
                                pz_store_write_heartbeat(checkpoint->store, &stopped, error), error)
                 : PZ_OK;
}

void pz_checkpoint_list_jobs(const pz_checkpoint *checkpoint, pz_ids *jobs) {
    for (size_t i = 0; i < checkpoint->stale.count; i++)
        pz_ids_add(jobs, checkpoint->stale.items[i]);
    for (const pz_job_report *report = checkpoint->unsaved; report; report = report->next)
        pz_ids_add(jobs, report->job_id);
    for (const pz_job_report *report = checkpoint->finishing; report; report = report->next)
        pz_ids_add(jobs, report->job_id);
}

static void count_and_free(pz_job_report *reports, pz_work_totals *lost) {
    for (const pz_job_report *report = reports; report; report = report->next) {
        lost->jobs += report->state == PZ_TASK_FINISHED;
        lost->units += report->recent.units;
        lost->seconds += report->recent.seconds;
    }
    pz_job_reports_free(reports);
}

pz_work_totals pz_checkpoint_abandon(pz_checkpoint *checkpoint) {
    pz_work_totals lost = {0};
    count_and_free(checkpoint->unsaved, &lost);
    count_and_free(pz_scheduler_collect(checkpoint->scheduler), &lost);
    pz_job_reports_free(checkpoint->finishing);
    pz_ids_free(&checkpoint->stale);
    pz_eta_set_finishing(checkpoint->eta, NULL, 0, 0);
    checkpoint->unsaved = checkpoint->finishing = NULL;
    return lost;
}
