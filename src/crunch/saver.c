#include "crunch/saver.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "puzzles/puzzle.h"
#include "store/chunks.h"
#include "store/queue.h"
#include "store/units.h"
#include "text/quantity.h"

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

/* A total that the puzzle rejects is forgotten, so that another try starts afresh. */
static pz_status settle(pz_saver *saver, const pz_report *report, pz_error *error) {
    pz_settlement *settlement = &saver->settlement;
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

/* A total that takes several steps to settle is saved as units too, in case the run ends first. */
static pz_status begin_settling(pz_saver *saver, const pz_report *report, pz_error *error) {
    saver->settlement = (pz_settlement){0};
    PZ_TRY(save_advance(saver, report, &report->tally, error));
    PZ_TRY(settle(saver, report, error));
    if (saver->settlement.finished)
        return PZ_OK;
    pz_settling *settling = &saver->outlook->settling;
    *settling = (pz_settling){.report = report,
                              .since = pz_clock_now(),
                              .first_case = saver->settlement.last_case,
                              .at_case = saver->settlement.last_case};
    PZ_TRY(pz_store_last_case(saver->store, report->job_id, &settling->last_case, error));
    return save_units(saver, report, &report->tally, error);
}

static pz_status go_on_settling(pz_saver *saver, const pz_report *report, pz_error *error) {
    PZ_TRY(settle(saver, report, error));
    pz_settling *settling = &saver->outlook->settling;
    settling->report = saver->settlement.finished ? NULL : report;
    settling->at_case =
        saver->settlement.last_case ? saver->settlement.last_case : settling->last_case;
    return PZ_OK;
}

static pz_status save_news(pz_saver *saver, const pz_report *report, pz_error *error) {
    if (report->job.kind) {
        PZ_TRY(save_chunks(saver, report, error));
        pz_outlook_learn(saver->outlook, report);
        saver->saved.units += report->news.units;
        saver->saved.seconds += report->news.seconds;
        if (report->state == PZ_TASK_FINISHED)
            return begin_settling(saver, report, error);
        PZ_TRY(save_units(saver, report, &report->tally, error));
    }
    return report->failure ? PZ_FAIL(error, PZ_DISAGREES, "%s", report->failure) : PZ_OK;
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

static pz_status save_report(pz_saver *saver, const pz_report *report, pz_error *error) {
    const bool going_on = saver->outlook->settling.report == report;
    saver->outlook->settling.report = NULL;
    bool pending;
    PZ_TRY(pz_store_job_pending(saver->store, report->job_id, &pending, error));
    if (!pending) {
        pz_scheduler_drop(saver->scheduler, report->job_id);
        return PZ_OK;
    }
    const pz_status status =
        going_on ? go_on_settling(saver, report, error) : save_news(saver, report, error);
    return status == PZ_DISAGREES ? save_failure(saver, report->job_id, error) : status;
}

static void discard_first(pz_saver *saver) {
    pz_report *first = saver->unsaved;
    saver->unsaved = first->next;
    first->next = NULL;
    pz_reports_free(first);
}

static pz_status save_batch(pz_saver *saver, pz_error *error) {
    const double start = pz_clock_now();
    if (!saver->unsaved)
        saver->unsaved = pz_scheduler_collect(saver->scheduler);
    while (saver->unsaved && pz_clock_now() - start < LONGEST_TRANSACTION) {
        PZ_TRY(save_report(saver, saver->unsaved, error));
        if (!saver->outlook->settling.report)
            discard_first(saver);
    }
    pz_outlook_survey(saver->outlook, saver->scheduler);
    return pz_store_post_bulletin(saver->store, &saver->outlook->bulletin, error);
}

pz_status pz_save(pz_saver *saver, bool *begun, pz_error *error) {
    PZ_TRY(pz_store_try_begin_write(saver->store, begun, error));
    return *begun ? pz_store_end(saver->store, save_batch(saver, error), error) : PZ_OK;
}

static void add_up(pz_saver *saver, pz_work *lost) {
    for (; saver->unsaved; discard_first(saver)) {
        lost->jobs += saver->unsaved->state == PZ_TASK_FINISHED;
        lost->units += saver->unsaved->news.units;
        lost->seconds += saver->unsaved->news.seconds;
    }
}

pz_work pz_saver_abandon(pz_saver *saver) {
    pz_work lost = {0};
    if (saver->outlook->settling.report) /* its total is saved */
        discard_first(saver);
    saver->outlook->settling.report = NULL;
    add_up(saver, &lost);
    saver->unsaved = pz_scheduler_collect(saver->scheduler);
    add_up(saver, &lost);
    return lost;
}
