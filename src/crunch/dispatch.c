#include "crunch/dispatch.h"

#include <math.h>

#include "store/tables/units.h"

static void add_jobs_out(pz_feeder *feeder, const pz_report *reports) {
    for (; reports; reports = reports->next)
        pz_ids_add(&feeder->out, reports->job_id);
}

static void list_jobs_out(pz_feeder *feeder) {
    pz_ids *out = &feeder->out;
    pz_ids_free(out);
    out->items = pz_scheduler_jobs(feeder->scheduler, &out->count);
    out->capacity = out->count;
    add_jobs_out(feeder, feeder->saver->unsaved);
    add_jobs_out(feeder, feeder->saver->unsettled);
    pz_ids_make_distinct(out);
}

static pz_status take_back_dropped(pz_feeder *feeder, pz_error *error) {
    for (size_t i = 0; i < feeder->out.count; i++) {
        bool pending;
        PZ_TRY(pz_store_job_pending(feeder->store, feeder->out.items[i], &pending, error));
        if (!pending)
            pz_scheduler_drop(feeder->scheduler, feeder->out.items[i]);
    }
    return PZ_OK;
}

static void warn_of_damage(pz_feeder *feeder, const pz_job *job) {
    pz_buffer name = {0};
    job->kind->describe(job, &name);
    pz_display_warn(feeder->display, "Some saved units of %s are damaged, and will be done again.",
                    pz_buffer_text(&name));
    pz_buffer_free(&name);
}

static pz_status hand_over(pz_feeder *feeder, pz_queue_place place, pz_error *error) {
    const pz_job *job = &feeder->loaded.job;
    pz_status status = pz_store_load_job(feeder->store, place.id, &feeder->loaded, error);
    if (status == PZ_OK && feeder->loaded.id == 0)
        status = PZ_FAIL(error, PZ_FAILED, "'%s' is damaged: its queue names a job that it lacks",
                         pz_store_path(feeder->store));
    if (status == PZ_DISAGREES) {
        pz_scheduler_refuse(feeder->scheduler, place.id, error->message);
        return PZ_OK;
    }
    PZ_TRY(status);

    pz_tally saved = {0};
    bool damaged;
    status = pz_store_load_units(feeder->store, place.id, job, &saved, &damaged, error);
    if (damaged)
        warn_of_damage(feeder, job);
    if (status == PZ_OK)
        pz_scheduler_add(feeder->scheduler, place.id, job, place.estimate, &saved);
    pz_tally_free(&saved);
    return status;
}

static pz_status visit(pz_queue_walk *walk, const pz_queued *job, pz_error *error) {
    pz_feeder *feeder = (pz_feeder *)walk;
    if (feeder->room == 0) {
        feeder->next_cost = job->place.estimate;
        walk->ended = true;
        return PZ_OK;
    }
    feeder->cursor = job->place;
    if (pz_ids_find(&feeder->out, job->place.id)) {
        feeder->room -= feeder->renewing;
        return PZ_OK;
    }
    feeder->room--;
    feeder->fed++;
    return hand_over(feeder, job->place, error);
}

/* Follow-up jobs keep coming while a backlog is being saved, so they wait for its end. */
static pz_status notice_changes(pz_feeder *feeder, pz_error *error) {
    pz_queue_marks marks;
    PZ_TRY(pz_store_queue_marks(feeder->store, &marks, error));
    const bool foreign = marks.foreign_writes != feeder->marks.foreign_writes;
    const bool followed = marks.newest_job != feeder->marks.newest_job && !feeder->saver->unsaved;
    feeder->renewing = feeder->stale || foreign || followed;
    if (!feeder->renewing)
        return PZ_OK;
    feeder->stale = false;
    feeder->marks = marks;
    feeder->cursor = (pz_queue_place){0};
    list_jobs_out(feeder);
    return foreign ? take_back_dropped(feeder, error) : PZ_OK;
}

static pz_status feed(pz_feeder *feeder, size_t wanted, pz_error *error) {
    PZ_TRY(notice_changes(feeder, error));
    feeder->room = feeder->renewing ? pz_scheduler_window(feeder->scheduler) : wanted;
    if (feeder->room == 0)
        return PZ_OK;
    feeder->walk.visit = visit;
    feeder->walk.ended = false;
    feeder->next_cost = INFINITY;
    PZ_TRY(pz_store_walk_queue(feeder->store, feeder->cursor, &feeder->walk, error));
    pz_scheduler_expect(feeder->scheduler, feeder->next_cost);
    return PZ_OK;
}

pz_status pz_feed(pz_feeder *feeder, size_t wanted, pz_error *error) {
    PZ_TRY(pz_store_begin_read(feeder->store, error));
    return pz_store_end(feeder->store, feed(feeder, wanted, error), error);
}

void pz_feeder_free(pz_feeder *feeder) {
    pz_ids_free(&feeder->out);
    pz_stored_job_free(&feeder->loaded);
}
