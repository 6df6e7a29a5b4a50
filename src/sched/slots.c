#include "sched/slots.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/quantity.h"

pz_roster pz_roster_new(const pz_site *sites, size_t count) {
    pz_roster roster = {.hosts = pz_allocate(count, sizeof(pz_host))};
    for (size_t i = 0; i < count; i++)
        roster.count += sites[i].threads;
    pz_seat *seat = roster.seats = pz_allocate(roster.count, sizeof(pz_seat));
    for (size_t i = 0; i < count; i++) {
        pz_host *host = &roster.hosts[sites[i].host];
        host->memory = sites[sites[i].host].memory;
        if (host->memory > roster.most_memory)
            roster.most_memory = host->memory;
        const pz_seat first = {.host = host, .site = seat, .site_end = seat + sites[i].threads};
        for (; seat < first.site_end; seat++) {
            *seat = first;
            seat->assignment = pz_allocate(1, sizeof(pz_assignment));
        }
    }
    return roster;
}

void pz_roster_free(pz_roster *roster) {
    for (size_t i = 0; i < roster->count; i++) {
        pz_assignment_free(roster->seats[i].assignment);
        free(roster->seats[i].assignment);
    }
    free(roster->seats);
    free(roster->hosts);
}

/* The least memory in which a job can run. */
static uint64_t memory_needed(const pz_job_shape *shape) {
    uint64_t sum;
    return __builtin_add_overflow(shape->table_memory, shape->unit_memory, &sum) ? UINT64_MAX : sum;
}

pz_status pz_roster_admit(const pz_roster *roster, const pz_job_shape *shape, pz_error *error) {
    const uint64_t needed = memory_needed(shape);
    if (needed <= roster->most_memory)
        return PZ_OK;
    return PZ_FAIL(error, PZ_FAILED,
                   "needs %s of memory (--memory %" PRIu64 "M), but only %s may be used",
                   pz_show_size((double)needed).text, ((needed - 1) >> 20) + 1,
                   pz_show_size((double)roster->most_memory).text);
}

/* What a seat adds by being on a task, when the seats of its site before `end` are counted. */
static uint64_t charge(const pz_seat *seat, const pz_seat *end, const pz_task *task) {
    const pz_job_shape *shape = &task->now->shape;
    if (task->holders > 0 && shape->table_memory > 0)
        for (const pz_seat *other = seat->site; other < end; other++)
            if (other != seat && other->task == task)
                return shape->unit_memory;
    return memory_needed(shape);
}

/* The memory that tasks dearer than `waiting` may still take on a host, if `waiting` is to fit as
 * soon as the cheaper ones are done. Without this, a long job could keep it out for ever. */
static uint64_t room_behind(const pz_roster *roster, const pz_host *host, const pz_task *waiting) {
    uint64_t taken = memory_needed(&waiting->now->shape);
    for (const pz_seat *seat = roster->seats; seat < roster->seats + roster->count; seat++)
        if (seat->host == host && seat->task && seat->task->cost > waiting->cost)
            taken += charge(seat, seat, seat->task);
    return taken < host->memory ? host->memory - taken : 0;
}

pz_task *pz_roster_choose(const pz_roster *roster, const pz_seat *seat, pz_task *tasks,
                          double horizon) {
    const pz_host *host = seat->host;
    uint64_t room = host->memory - host->used;
    bool passed_over = false;
    for (pz_task *task = tasks; task && task->cost <= horizon; task = task->next) {
        if (!pz_task_ready(task) || memory_needed(&task->now->shape) > host->memory)
            continue;
        if (charge(seat, seat->site_end, task) <= room)
            return task;
        if (!passed_over) {
            const uint64_t behind = room_behind(roster, host, task);
            room = behind < room ? behind : room;
            passed_over = true;
        }
    }
    return NULL;
}

void pz_seat_take(pz_seat *seat, pz_task *task) {
    seat->host->used += charge(seat, seat->site_end, task);
    seat->task = task;
    task->holders++;
}

void pz_seat_leave(pz_seat *seat) {
    pz_task *task = seat->task;
    task->holders--;
    seat->task = NULL;
    seat->host->used -= charge(seat, seat->site_end, task);
}
