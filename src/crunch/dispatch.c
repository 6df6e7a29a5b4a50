#include "crunch/dispatch.h"

#include <math.h>

#include "store/tables/units.h"

static void add_jobs_out(pz_dispatcher *dispatcher, const pz_job_report *reports) {
    for (; reports; reports = reports->next)
        pz_ids_add(&dispatcher->out, reports->job_id);
}

static void list_jobs_out(pz_dispatcher *dispatcher) {
    pz_ids *out = &dispatcher->out;
    pz_ids_free(out);
    out->items = pz_scheduler_jobs(dispatcher->scheduler, &out->count);
    out->capacity = out->count;
    add_jobs_out(dispatcher, dispatcher->checkpoint->unsaved);
    add_jobs_out(dispatcher, dispatcher->checkpoint->unfinished_reports);
    pz_ids_make_distinct(out);
}

static pz_status take_back_dropped(pz_dispatcher *dispatcher, pz_error *error) {
    for (size_t i = 0; i < dispatcher->out.count; i++) {
        bool pending;
        PZ_TRY(pz_store_job_pending(dispatcher->store, dispatcher->out.items[i], &pending, error));
        if (!pending)
            pz_scheduler_drop(dispatcher->scheduler, dispatcher->out.items[i]);
    }
    return PZ_OK;
}

static void warn_of_damage(pz_dispatcher *dispatcher, const pz_job *job) {
    pz_buffer name = {0};
    job->kind->describe(job, &name);
    pz_progress_printer_warn(dispatcher->printer,
                             "Some saved units of %s are damaged, and will be done again.",
                             pz_buffer_text(&name));
    pz_buffer_free(&name);
}

static pz_status hand_over(pz_dispatcher *dispatcher, pz_queue_place place, pz_error *error) {
    const pz_job *job = &dispatcher->loaded.job;
    pz_status status = pz_store_load_job(dispatcher->store, place.id, &dispatcher->loaded, error);
    if (status == PZ_OK && dispatcher->loaded.id == 0)
        status = PZ_FAIL(error, PZ_FAILED, "'%s' is damaged: its queue names a job that it lacks",
                         pz_store_path(dispatcher->store));
    if (status == PZ_DISAGREES) {
        pz_scheduler_refuse(dispatcher->scheduler, place.id, error->message);
        return PZ_OK;
    }
    PZ_TRY(status);

    pz_done_ranges saved = {0};
    bool damaged;
    status = pz_store_load_units(dispatcher->store, place.id, job, &saved, &damaged, error);
    if (damaged)
        warn_of_damage(dispatcher, job);
    if (status == PZ_OK)
        pz_scheduler_add(dispatcher->scheduler, place.id, job, place.estimate, &saved);
    pz_done_ranges_free(&saved);
    return status;
}

static pz_status visit(pz_queue_walk *walk, const pz_queued *job, pz_error *error) {
    pz_dispatcher *dispatcher = (pz_dispatcher *)walk;
    if (dispatcher->room == 0) {
        dispatcher->next_cost = job->place.estimate;
        walk->ended = true;
        return PZ_OK;
    }
    dispatcher->cursor = job->place;
    if (pz_ids_find(&dispatcher->out, job->place.id)) {
        dispatcher->room -= dispatcher->renewing;
        return PZ_OK;
    }
    dispatcher->room--;
    dispatcher->fed++;
    return hand_over(dispatcher, job->place, error);
}

/* Follow-up jobs keep coming while a backlog is being saved, so they wait for its end. */
static pz_status notice_changes(pz_dispatcher *dispatcher, pz_error *error) {
    pz_queue_marks marks;
    PZ_TRY(pz_store_queue_marks(dispatcher->store, &marks, error));
    const bool foreign = marks.foreign_writes != dispatcher->marks.foreign_writes;
    const bool followed =
        marks.newest_job != dispatcher->marks.newest_job && !dispatcher->checkpoint->unsaved;
    dispatcher->renewing = dispatcher->stale || foreign || followed;
    if (!dispatcher->renewing)
        return PZ_OK;
    dispatcher->stale = false;
    dispatcher->marks = marks;
    dispatcher->cursor = (pz_queue_place){0};
    list_jobs_out(dispatcher);
    return foreign ? take_back_dropped(dispatcher, error) : PZ_OK;
}

static pz_status feed(pz_dispatcher *dispatcher, size_t wanted, pz_error *error) {
    PZ_TRY(notice_changes(dispatcher, error));
    dispatcher->room = dispatcher->renewing ? pz_scheduler_window(dispatcher->scheduler) : wanted;
    if (dispatcher->room == 0)
        return PZ_OK;
    dispatcher->walk.visit = visit;
    dispatcher->walk.ended = false;
    dispatcher->next_cost = INFINITY;
    PZ_TRY(pz_store_walk_queue(dispatcher->store, dispatcher->cursor, &dispatcher->walk, error));
    pz_scheduler_expect(dispatcher->scheduler, dispatcher->next_cost);
    return PZ_OK;
}

pz_status pz_dispatch(pz_dispatcher *dispatcher, size_t wanted, pz_error *error) {
    PZ_TRY(pz_store_begin_read(dispatcher->store, error));
    return pz_store_end(dispatcher->store, feed(dispatcher, wanted, error), error);
}

void pz_dispatcher_free(pz_dispatcher *dispatcher) {
    pz_ids_free(&dispatcher->out);
    pz_stored_job_free(&dispatcher->loaded);
}
