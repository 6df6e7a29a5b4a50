/* The scheduler is a list of tasks in order of cost, under one lock.
 *
 * There is no dispatcher. A worker that has finished a unit takes the lock, folds its result into
 * the task's tally and chooses its own next unit, so a unit costs no thread switch, and a serial
 * job goes straight on from the total in memory. A unit is only a number until it is handed out.
 *
 * Nothing polls. A worker that finds nothing sleeps; one that changes task wakes one sleeper, who
 * does the same in turn. The owner is woken only when it is needed.
 *
 * Memory is bounded on both sides. The owner is asked for jobs only while fewer than a window of
 * them are due, and workers pause while the uncollected reports weigh more than MOST_BACKLOG.
 *
 * A task leaves the list when it ends, and is freed when the last seat lets go of it. */
#include "sched/scheduler.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

enum {
    LEAST_WINDOW = 512,
    WINDOW_PER_SEAT = 4,
    MOST_BACKLOG = 16 << 20,
    REPORT_WEIGHT = 512, /* about what a report takes besides its subject, total and outputs */
};

typedef struct {
    pz_scheduler *scheduler;
    pz_seat *seat;
    pthread_t thread;
} local_worker;

struct pz_scheduler {
    pz_isa isa;
    pz_workshop *workshop;
    local_worker *workers;
    size_t started, window;

    pthread_mutex_t lock; /* over all that follows */
    pthread_cond_t work, needed;
    pz_roster roster;
    pz_task *cheapest, *dearest;
    double horizon; /* tasks that cost more must wait for jobs that are still to come */
    size_t due;     /* the tasks within it */
    pz_report *reports, **last_report;
    size_t backlog; /* bytes */
    bool news, halted;
    uint64_t epoch;
};

static pz_needs needs_of(const pz_scheduler *scheduler) {
    const bool dry = isfinite(scheduler->horizon) && scheduler->due <= scheduler->window / 2 &&
                     scheduler->backlog < MOST_BACKLOG;
    return (pz_needs){.wanted = dry ? scheduler->window - scheduler->due : 0,
                      .news = scheduler->news,
                      .pressed = scheduler->backlog >= MOST_BACKLOG / 2,
                      .idle = !scheduler->cheapest};
}

static bool owner_needed(const pz_scheduler *scheduler) {
    const pz_needs needs = needs_of(scheduler);
    return needs.wanted > 0 || needs.pressed || needs.idle;
}

static void wake_all(pz_scheduler *scheduler) {
    scheduler->epoch++;
    pthread_cond_broadcast(&scheduler->work);
}

/* The list of tasks. */

static void enlist(pz_scheduler *scheduler, pz_task *task) {
    task->previous = scheduler->dearest;
    while (task->previous && task->previous->cost > task->cost)
        task->previous = task->previous->previous;
    pz_task **link = task->previous ? &task->previous->next : &scheduler->cheapest;
    task->next = *link;
    *link = task;
    *(task->next ? &task->next->previous : &scheduler->dearest) = task;
    scheduler->due += task->cost <= scheduler->horizon;
}

static void post(pz_scheduler *scheduler, pz_report *report) {
    *scheduler->last_report = report;
    scheduler->last_report = &report->next;
    scheduler->backlog +=
        REPORT_WEIGHT + report->job.subject.size + pz_tally_total(&report->tally).size;
    scheduler->news = true;
}

static void stop_units(pz_scheduler *scheduler, const pz_task *task) {
    for (size_t i = 0; i < scheduler->roster.count; i++)
        if (scheduler->roster.seats[i].task == task)
            pz_stop_raise(&scheduler->roster.seats[i].assignment->stop);
    scheduler->epoch++;
}

static void retire(pz_scheduler *scheduler, pz_task *task) {
    *(task->previous ? &task->previous->next : &scheduler->cheapest) = task->next;
    *(task->next ? &task->next->previous : &scheduler->dearest) = task->previous;
    scheduler->due -= task->cost <= scheduler->horizon;
    if (task->running > 0)
        stop_units(scheduler, task);
    if (task->now->state != PZ_TASK_DROPPED)
        post(scheduler, pz_task_report(task));
    if (task->holders == 0)
        pz_task_free(task);
}

/* A seat's turn. */

static void vacate(pz_seat *seat) {
    pz_task *task = seat->task;
    if (!task)
        return;
    pz_seat_leave(seat);
    if (task->holders == 0 && task->now->state != PZ_TASK_UNFINISHED)
        pz_task_free(task);
}

static pz_turn next_turn(pz_scheduler *scheduler, pz_seat *seat) {
    if (scheduler->backlog >= MOST_BACKLOG || scheduler->halted)
        return PZ_TURN_PAUSE;
    const int64_t last_job = seat->task ? seat->task->now->job_id : 0;
    vacate(seat);
    pz_task *task =
        pz_roster_choose(&scheduler->roster, seat, scheduler->cheapest, scheduler->horizon);
    if (last_job != (task ? task->now->job_id : 0)) {
        scheduler->epoch++;
        pthread_cond_signal(&scheduler->work);
    }
    if (!task)
        return PZ_TURN_REST;
    pz_seat_take(seat, task);
    pz_task_assign(task, seat->assignment);
    return PZ_TURN_RUN;
}

static void end_turn(pz_scheduler *scheduler, const pz_seat *seat) {
    pz_task *task = seat->task;
    pz_task_release(task, seat->assignment);
    if (task->now->state != PZ_TASK_UNFINISHED ||
        (scheduler->halted && seat->assignment->status != PZ_OK))
        return;
    pz_task_accept(task, seat->assignment);
    scheduler->backlog += seat->assignment->output.size;
    scheduler->news = true;
    if (task->now->state != PZ_TASK_UNFINISHED)
        retire(scheduler, task);
    if (owner_needed(scheduler))
        pthread_cond_signal(&scheduler->needed);
}

static void *work(void *argument) {
    const local_worker *self = argument;
    pz_scheduler *scheduler = self->scheduler;
    pz_worker worker = {.workshop = scheduler->workshop};
    pthread_mutex_lock(&scheduler->lock);
    while (!scheduler->halted) {
        const pz_turn turn = next_turn(scheduler, self->seat);
        if (turn == PZ_TURN_RUN) {
            pthread_mutex_unlock(&scheduler->lock);
            pz_worker_run(&worker, self->seat->assignment);
            pthread_mutex_lock(&scheduler->lock);
            end_turn(scheduler, self->seat);
        } else if (turn == PZ_TURN_REST && worker.tables) {
            pthread_mutex_unlock(&scheduler->lock);
            pz_worker_leave(&worker);
            pthread_mutex_lock(&scheduler->lock);
        } else {
            pthread_cond_wait(&scheduler->work, &scheduler->lock);
        }
    }
    pthread_mutex_unlock(&scheduler->lock);
    pz_worker_leave(&worker);
    return NULL;
}

pz_assignment *pz_scheduler_assignment(pz_scheduler *scheduler, size_t seat) {
    return scheduler->roster.seats[seat].assignment;
}

pz_turn pz_scheduler_next(pz_scheduler *scheduler, size_t seat) {
    pthread_mutex_lock(&scheduler->lock);
    const pz_turn turn = next_turn(scheduler, &scheduler->roster.seats[seat]);
    pthread_mutex_unlock(&scheduler->lock);
    return turn;
}

void pz_scheduler_return(pz_scheduler *scheduler, size_t seat) {
    pthread_mutex_lock(&scheduler->lock);
    end_turn(scheduler, &scheduler->roster.seats[seat]);
    pthread_mutex_unlock(&scheduler->lock);
}

uint64_t pz_scheduler_epoch(pz_scheduler *scheduler) {
    pthread_mutex_lock(&scheduler->lock);
    const uint64_t epoch = scheduler->epoch;
    pthread_mutex_unlock(&scheduler->lock);
    return epoch;
}

/* The owner's side. */

pz_status pz_scheduler_start(const pz_site *sites, size_t count, pz_isa isa, pz_scheduler **started,
                             pz_error *error) {
    pz_scheduler *scheduler = *started = pz_allocate(1, sizeof *scheduler);
    *scheduler = (pz_scheduler){.isa = isa,
                                .workshop = pz_workshop_new(isa),
                                .workers = pz_allocate(sites[0].threads, sizeof(local_worker)),
                                .roster = pz_roster_new(sites, count),
                                .horizon = -1,
                                .last_report = &scheduler->reports};
    scheduler->window = LEAST_WINDOW + WINDOW_PER_SEAT * scheduler->roster.count;
    pthread_mutex_init(&scheduler->lock, NULL);
    pthread_cond_init(&scheduler->work, NULL);
    pthread_cond_init(&scheduler->needed, NULL);
    for (; scheduler->started < sites[0].threads; scheduler->started++) {
        local_worker *worker = &scheduler->workers[scheduler->started];
        worker->scheduler = scheduler;
        worker->seat = &scheduler->roster.seats[scheduler->started];
        if (pz_thread_start(&worker->thread, work, worker, error) != PZ_OK) {
            pz_scheduler_free(scheduler);
            *started = NULL;
            return PZ_FAILED;
        }
    }
    return PZ_OK;
}

void pz_scheduler_halt(pz_scheduler *scheduler) {
    pthread_mutex_lock(&scheduler->lock);
    scheduler->halted = true;
    for (size_t i = 0; i < scheduler->roster.count; i++)
        pz_stop_raise(&scheduler->roster.seats[i].assignment->stop);
    wake_all(scheduler);
    pthread_mutex_unlock(&scheduler->lock);
}

void pz_scheduler_free(pz_scheduler *scheduler) {
    if (!scheduler)
        return;
    pz_scheduler_halt(scheduler);
    for (size_t i = 0; i < scheduler->started; i++)
        pthread_join(scheduler->workers[i].thread, NULL);
    for (size_t i = 0; i < scheduler->roster.count; i++)
        vacate(&scheduler->roster.seats[i]);
    for (pz_task *task = scheduler->cheapest, *next; task; task = next) {
        next = task->next;
        pz_task_free(task);
    }
    pz_reports_free(scheduler->reports);
    pz_roster_free(&scheduler->roster);
    pz_workshop_free(scheduler->workshop);
    pthread_cond_destroy(&scheduler->needed);
    pthread_cond_destroy(&scheduler->work);
    pthread_mutex_destroy(&scheduler->lock);
    free(scheduler->workers);
    free(scheduler);
}

void pz_scheduler_add(pz_scheduler *scheduler, int64_t job_id, const pz_job *job, double cost,
                      pz_tally *saved) {
    pz_task *task = pz_task_new(job_id, job, cost, saved, scheduler->isa);
    pz_error error;
    if (task->now->state == PZ_TASK_UNFINISHED &&
        pz_roster_admit(&scheduler->roster, &task->now->shape, &error) != PZ_OK)
        pz_task_fail(task, error.message);
    pthread_mutex_lock(&scheduler->lock);
    enlist(scheduler, task);
    if (task->now->state != PZ_TASK_UNFINISHED)
        retire(scheduler, task);
    pthread_mutex_unlock(&scheduler->lock);
}

void pz_scheduler_refuse(pz_scheduler *scheduler, int64_t job_id, const char *reason) {
    pthread_mutex_lock(&scheduler->lock);
    post(scheduler, pz_report_refusal(job_id, reason));
    pthread_mutex_unlock(&scheduler->lock);
}

void pz_scheduler_expect(pz_scheduler *scheduler, double cost) {
    pthread_mutex_lock(&scheduler->lock);
    scheduler->horizon = cost;
    scheduler->due = 0;
    for (const pz_task *task = scheduler->cheapest; task && task->cost <= cost; task = task->next)
        scheduler->due++;
    wake_all(scheduler);
    pthread_mutex_unlock(&scheduler->lock);
}

void pz_scheduler_drop(pz_scheduler *scheduler, int64_t job_id) {
    pthread_mutex_lock(&scheduler->lock);
    pz_task *task = scheduler->cheapest;
    while (task && task->now->job_id != job_id)
        task = task->next;
    if (task) {
        task->now->state = PZ_TASK_DROPPED;
        retire(scheduler, task);
        wake_all(scheduler);
    }
    pthread_mutex_unlock(&scheduler->lock);
}

size_t pz_scheduler_window(const pz_scheduler *scheduler) {
    return scheduler->window;
}

int64_t *pz_scheduler_jobs(pz_scheduler *scheduler, size_t *count) {
    int64_t *ids = NULL;
    size_t capacity = 0;
    *count = 0;
    pthread_mutex_lock(&scheduler->lock);
    for (const pz_task *task = scheduler->cheapest; task; task = task->next) {
        ids = pz_grow(ids, *count, &capacity, sizeof *ids);
        ids[(*count)++] = task->now->job_id;
    }
    for (const pz_report *report = scheduler->reports; report; report = report->next) {
        ids = pz_grow(ids, *count, &capacity, sizeof *ids);
        ids[(*count)++] = report->job_id;
    }
    pthread_mutex_unlock(&scheduler->lock);
    return ids;
}

pz_needs pz_scheduler_wait(pz_scheduler *scheduler, double seconds) {
    pthread_mutex_lock(&scheduler->lock);
    if (!owner_needed(scheduler))
        pz_thread_wait(&scheduler->needed, &scheduler->lock, seconds);
    const pz_needs needs = needs_of(scheduler);
    pthread_mutex_unlock(&scheduler->lock);
    return needs;
}

pz_report *pz_scheduler_collect(pz_scheduler *scheduler) {
    pthread_mutex_lock(&scheduler->lock);
    for (pz_task *task = scheduler->cheapest; task; task = task->next)
        if (task->now->news.units > 0)
            post(scheduler, pz_task_report(task));
    pz_report *reports = scheduler->reports;
    scheduler->reports = NULL;
    scheduler->last_report = &scheduler->reports;
    if (scheduler->backlog >= MOST_BACKLOG)
        wake_all(scheduler);
    scheduler->backlog = 0;
    scheduler->news = false;
    pthread_mutex_unlock(&scheduler->lock);
    return reports;
}

void pz_scheduler_survey(pz_scheduler *scheduler, void (*visit)(void *context, const pz_task *task),
                         void *context) {
    pthread_mutex_lock(&scheduler->lock);
    const pz_roster *roster = &scheduler->roster;
    for (const pz_seat *seat = roster->seats; seat < roster->seats + roster->count; seat++)
        if (seat->task)
            pz_task_read_gauge(seat->task, seat->assignment);
    for (pz_task *task = scheduler->cheapest; task; task = task->next) {
        if (task->holders > 0)
            visit(context, task);
        task->gauged = (pz_readings){0};
    }
    pthread_mutex_unlock(&scheduler->lock);
}
