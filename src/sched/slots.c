#include "sched/slots.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/quantity.h"

pz_slots pz_slots_new(const pz_process *processes, size_t count) {
    pz_slots slots = {.hosts = pz_xcalloc(count, sizeof(pz_host))};
    for (size_t i = 0; i < count; i++)
        slots.count += processes[i].threads;
    pz_slot *slot = slots.items = pz_xcalloc(slots.count, sizeof(pz_slot));
    for (size_t i = 0; i < count; i++) {
        pz_host *host = &slots.hosts[processes[i].host];
        host->memory = processes[processes[i].host].memory;
        if (host->memory > slots.max_memory)
            slots.max_memory = host->memory;
        const pz_slot first = {
            .host = host, .process = slot, .process_end = slot + processes[i].threads};
        for (; slot < first.process_end; slot++) {
            *slot = first;
            slot->assignment = pz_xcalloc(1, sizeof(pz_assignment));
        }
    }
    return slots;
}

void pz_slots_free(pz_slots *slots) {
    for (size_t i = 0; i < slots->count; i++) {
        pz_assignment_free(slots->items[i].assignment);
        free(slots->items[i].assignment);
    }
    free(slots->items);
    free(slots->hosts);
}

/* The least memory in which a job can run. */
static uint64_t memory_needed(const pz_job_shape *shape) {
    uint64_t sum;
    return __builtin_add_overflow(shape->table_memory, shape->unit_memory, &sum) ? UINT64_MAX : sum;
}

pz_status pz_slots_validate(const pz_slots *slots, const pz_job_shape *shape, pz_error *error) {
    const uint64_t needed = memory_needed(shape);
    if (needed <= slots->max_memory)
        return PZ_OK;
    return PZ_FAIL(error, PZ_FAILED,
                   "needs %s of memory (--memory %" PRIu64 "M), but only %s may be used",
                   pz_format_size((double)needed).text, ((needed - 1) >> 20) + 1,
                   pz_format_size((double)slots->max_memory).text);
}

/* What a seat adds by being on a task, when the seats of its site before `end` are counted. */
static uint64_t charge(const pz_slot *slot, const pz_slot *end, const pz_task *task) {
    const pz_job_shape *shape = &task->now->shape;
    if (task->holders > 0 && shape->table_memory > 0)
        for (const pz_slot *other = slot->process; other < end; other++)
            if (other != slot && other->task == task)
                return shape->unit_memory;
    return memory_needed(shape);
}

/* The memory that tasks dearer than `waiting` may still take on a host, if `waiting` is to fit as
 * soon as the cheaper ones are done. Without this, a long job could keep it out for ever. */
static uint64_t room_behind(const pz_slots *slots, const pz_host *host, const pz_task *waiting) {
    uint64_t taken = memory_needed(&waiting->now->shape);
    for (const pz_slot *slot = slots->items; slot < slots->items + slots->count; slot++)
        if (slot->host == host && slot->task && slot->task->cost > waiting->cost)
            taken += charge(slot, slot, slot->task);
    return taken < host->memory ? host->memory - taken : 0;
}

pz_task *pz_slots_choose(const pz_slots *slots, const pz_slot *slot, pz_task *tasks,
                         double horizon) {
    const pz_host *host = slot->host;
    uint64_t room = host->memory - host->used;
    bool passed_over = false;
    for (pz_task *task = tasks; task && task->cost <= horizon; task = task->next) {
        if (!pz_task_ready(task) || memory_needed(&task->now->shape) > host->memory)
            continue;
        if (charge(slot, slot->process_end, task) <= room)
            return task;
        if (!passed_over) {
            const uint64_t behind = room_behind(slots, host, task);
            room = behind < room ? behind : room;
            passed_over = true;
        }
    }
    return NULL;
}

void pz_slot_take(pz_slot *slot, pz_task *task) {
    slot->host->used += charge(slot, slot->process_end, task);
    slot->task = task;
    task->holders++;
}

void pz_slot_leave(pz_slot *slot) {
    pz_task *task = slot->task;
    task->holders--;
    slot->task = NULL;
    slot->host->used -= charge(slot, slot->process_end, task);
}
