#include "crunch/checkpoint.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/quantity.h"
#include "puzzles/puzzle.h"
#include "store/tables/chunks.h"
#include "store/tables/queue.h"
#include "store/tables/units.h"

enum { MOST_FAILURES_SHOWN = 10, LARGE_LIST = 64 << 20 };

/* Others wait while a transaction lasts, and so does a signal. */
static const double LONGEST_TRANSACTION = 0.25;

/* In this file PZ_DISAGREES means that the job has failed, and any other failure that the run has.
 */

/* The bytes of a list that are still to be stored: by the model, or by the chunks in hand if they
 * promise less. A guess that is too low does no harm, since each report brings a new one. */
static double bytes_to_come(const pz_report *report) {
    double in_hand = 0;
    for (size_t i = 0; i < report->outputs.count; i++)
        in_hand += (double)report->outputs.items[i].bytes.size;
    const double whole = fmin((double)report->shape.output_bytes, in_hand / report->news.share);
    return whole * (1 - report->share + report->news.share);
}

/* Refusing a list that will not fit leaves the disk, and so the night, to the other jobs. */
static pz_status check_room(pz_saver *saver, const pz_report *report, pz_error *error) {
    const double needed = bytes_to_come(report);
    if (needed < LARGE_LIST || report->state == PZ_TASK_FINISHED)
        return PZ_OK;
    double room;
    PZ_TRY(pz_store_room(saver->store, &room, error));
    if (needed <= room)
        return PZ_OK;
    return PZ_FAIL(error, PZ_DISAGREES,
                   "storing the list needs about %s more, but the disk has %s free; make room, or "
                   "drop the case and ask for want=count",
                   pz_show_size(needed).text, pz_show_size(room).text);
}

static pz_status save_chunks(pz_saver *saver, const pz_report *report, pz_error *error) {
    if (report->outputs.count == 0)
        return PZ_OK;
    PZ_TRY(check_room(saver, report, error));
    const pz_list_support *lists = pz_puzzle_of_kind(report->job.kind)->lists;
    for (size_t i = 0; i < report->outputs.count; i++) {
        const pz_output *output = &report->outputs.items[i];
        pz_chunk chunk;
        if (lists->label(&report->job, output->unit, pz_buffer_bytes(&output->bytes), &chunk,
                         error) != PZ_OK)
            return PZ_DISAGREES;
        PZ_TRY(pz_store_add_chunk(saver->store, report->job_id, &chunk, error));
    }
    return PZ_OK;
}

static pz_status save_advance(pz_saver *saver, const pz_report *report, const pz_tally *tally,
                              pz_error *error) {
    const pz_job_advance advance = {.progress = tally->count > 0 ? report->share : 0,
                                    .seconds = pz_tally_seconds(tally),
                                    .kernel = saver->outlook->bulletin.kernel,
                                    .host = saver->outlook->bulletin.host};
    return pz_store_advance_job(saver->store, report->job_id, &advance, error);
}

static pz_status save_units(pz_saver *saver, const pz_report *report, const pz_tally *tally,
                            pz_error *error) {
    PZ_TRY(save_advance(saver, report, tally, error));
    return pz_store_save_units(saver->store, report->job_id, &report->job, tally, error);
}

/* One step. A total that the puzzle rejects is forgotten, so that another try starts afresh. */
static pz_status settle(pz_saver *saver, const pz_report *report, pz_settlement *settlement,
                        pz_error *error) {
    const uint64_t cases_before = settlement->cases;
    const pz_status status = pz_store_settle(saver->store, report->job_id,
                                             pz_tally_total(&report->tally), settlement, error);
    if (status == PZ_DISAGREES)
        PZ_TRY(save_units(saver, report, &(pz_tally){0}, error));
    PZ_TRY(status);
    saver->saved.cases += settlement->cases - cases_before;
    saver->saved.jobs += settlement->finished;
    return PZ_OK;
}

/* A job with more cases than one step settles has its total saved as units, and is `unsettled`. */
static pz_status save_news(pz_saver *saver, const pz_report *report, bool *unsettled,
                           pz_error *error) {
    PZ_TRY(save_chunks(saver, report, error));
    pz_outlook_learn(saver->outlook, report);
    saver->saved.units += report->news.units;
    saver->saved.seconds += report->news.seconds;
    if (report->state == PZ_TASK_FINISHED) {
        pz_settlement settlement = {0};
        PZ_TRY(save_advance(saver, report, &report->tally, error));
        PZ_TRY(settle(saver, report, &settlement, error));
        *unsettled = !settlement.finished;
        if (settlement.finished)
            return PZ_OK;
    }
    return save_units(saver, report, &report->tally, error);
}

static pz_status save_failure(pz_saver *saver, int64_t job_id, pz_error *error) {
    const pz_error reason = *error;
    pz_scheduler_drop(saver->scheduler, job_id);
    PZ_TRY(pz_store_fail_job(saver->store, job_id, reason.message, error));
    if (saver->saved.failures++ >= MOST_FAILURES_SHOWN)
        return PZ_OK;
    char *name;
    const pz_status status = pz_store_job_description(saver->store, job_id, &name, error);
    pz_display_warn(saver->display, "Failed: %s: %s", name, reason.message);
    free(name);
    return status;
}

static pz_status save_report(pz_saver *saver, const pz_report *report, bool *unsettled,
                             pz_error *error) {
    bool pending;
    PZ_TRY(pz_store_job_pending(saver->store, report->job_id, &pending, error));
    if (!pending) {
        pz_scheduler_drop(saver->scheduler, report->job_id);
        return PZ_OK;
    }
    pz_status status = report->job.kind ? save_news(saver, report, unsettled, error) : PZ_OK;
    if (status == PZ_OK && report->failure)
        status = PZ_FAIL(error, PZ_DISAGREES, "%s", report->failure);
    return status == PZ_DISAGREES ? save_failure(saver, report->job_id, error) : status;
}

static pz_report *take_first(pz_report **list) {
    pz_report *first = *list;
    *list = first->next;
    first->next = NULL;
    return first;
}

static pz_status save_next_report(pz_saver *saver, pz_error *error) {
    bool unsettled = false;
    PZ_TRY(save_report(saver, saver->unsaved, &unsettled, error));
    pz_report *report = take_first(&saver->unsaved), **end = &saver->unsettled;
    if (!unsettled) {
        pz_reports_free(report);
        return PZ_OK;
    }
    while (*end)
        end = &(*end)->next;
    *end = report;
    return PZ_OK;
}

static pz_status note_settling(pz_saver *saver, pz_error *error) {
    pz_settling *shown = &saver->outlook->settling;
    const int64_t at_case = saver->settlement.last_case;
    if (shown->report) {
        shown->at_case = at_case ? at_case : shown->last_case;
        return PZ_OK;
    }
    *shown = (pz_settling){saver->unsettled, pz_clock_now(), at_case, at_case, at_case};
    return at_case
               ? pz_store_last_case(saver->store, shown->report->job_id, &shown->last_case, error)
               : PZ_OK;
}

static pz_status settle_further(pz_saver *saver, pz_error *error) {
    const pz_report *report = saver->unsettled;
    bool pending;
    PZ_TRY(pz_store_job_pending(saver->store, report->job_id, &pending, error));
    pz_status status = pending ? settle(saver, report, &saver->settlement, error) : PZ_OK;
    if (status == PZ_OK && pending && !saver->settlement.finished)
        return note_settling(saver, error);
    if (status == PZ_DISAGREES)
        status = save_failure(saver, report->job_id, error);
    saver->settlement = (pz_settlement){0};
    saver->outlook->settling.report = NULL;
    pz_reports_free(take_first(&saver->unsettled));
    return status;
}

/* Reports come first, since only they would be lost in a crash. */
static pz_status save_batch(pz_saver *saver, pz_error *error) {
    const double end = pz_clock_now() + LONGEST_TRANSACTION;
    if (!saver->unsaved)
        saver->unsaved = pz_scheduler_collect(saver->scheduler);
    while (pz_saver_behind(saver) && pz_clock_now() < end)
        PZ_TRY(saver->unsaved ? save_next_report(saver, error) : settle_further(saver, error));
    pz_outlook_survey(saver->outlook, saver->scheduler);
    return pz_store_post_bulletin(saver->store, &saver->outlook->bulletin, error);
}

pz_status pz_save(pz_saver *saver, bool *begun, pz_error *error) {
    PZ_TRY(pz_store_try_begin_write(saver->store, begun, error));
    return *begun ? pz_store_end(saver->store, save_batch(saver, error), error) : PZ_OK;
}

static void add_up(pz_report *reports, pz_work *lost) {
    for (const pz_report *report = reports; report; report = report->next) {
        lost->jobs += report->state == PZ_TASK_FINISHED;
        lost->units += report->news.units;
        lost->seconds += report->news.seconds;
    }
    pz_reports_free(reports);
}

pz_work pz_saver_abandon(pz_saver *saver) {
    pz_work lost = {0};
    add_up(saver->unsaved, &lost);
    add_up(pz_scheduler_collect(saver->scheduler), &lost);
    pz_reports_free(saver->unsettled);
    saver->outlook->settling.report = saver->unsaved = saver->unsettled = NULL;
    return lost;
}
