#include "unit/sched/toy.h"

#include <string.h>

#include "base/clock.h"

static const double POLL = 1e-4;

atomic_ullong toy_peak_memory, toy_clock;
static atomic_ullong claimed;

pz_job toy_job(toy *const *pointer) {
    return (pz_job){.kind = &toy_kind, .subject = {(const uint8_t *)pointer, sizeof(toy *)}};
}

static toy *toy_of(const pz_job *job) {
    toy *self;
    memcpy(&self, job->subject.data, sizeof(toy *));
    return self;
}

toy_total toy_read(pz_bytes total) {
    toy_total read = {0};
    if (total.size == sizeof read)
        memcpy(&read, total.data, sizeof read);
    return read;
}

void toy_write(pz_buffer *total, uint64_t first, uint64_t end) {
    const toy_total written = {first, end, (first + end - 1) * (end - first) / 2};
    pz_buffer_assign(total, (pz_bytes){(const uint8_t *)&written, sizeof written});
}

void toy_await(const atomic_ullong *counter, uint64_t value) {
    while (*counter < value)
        pz_clock_sleep(POLL);
}

static void claim_memory(uint64_t bytes) {
    const uint64_t now = atomic_fetch_add(&claimed, bytes) + bytes;
    unsigned long long peak = toy_peak_memory;
    while (now > peak && !atomic_compare_exchange_weak(&toy_peak_memory, &peak, now))
        continue;
}

static void describe(const pz_job *job, pz_buffer *text) {
    pz_buffer_printf(text, "toy of %llu", (unsigned long long)toy_of(job)->units);
}

static pz_status estimate_job(const pz_job *job, pz_isa isa, pz_job_estimate *estimate,
                              pz_error *error) {
    (void)isa;
    const toy *self = toy_of(job);
    *estimate = (pz_job_estimate){.units = self->units,
                                  .seconds = self->seconds,
                                  .table_memory = self->table_memory,
                                  .unit_memory = self->unit_memory,
                                  .serial = self->serial};
    return self->units > 0 ? PZ_OK : PZ_FAIL(error, PZ_FAILED, "no estimate");
}

static pz_status open_tables(const pz_job *job, pz_isa isa, const pz_stop *stop, void **tables,
                             pz_error *error) {
    (void)isa, (void)stop;
    toy *self = toy_of(job);
    if (self->no_tables)
        return PZ_FAIL(error, PZ_FAILED, "no tables");
    self->opened++;
    claim_memory(self->table_memory);
    *tables = self;
    return PZ_OK;
}

static void close_tables(void *tables) {
    toy *self = tables;
    claimed -= self->table_memory;
    self->closed++;
}

static pz_status run(const pz_job *job, const void *tables, pz_isa isa, pz_unit *unit,
                     pz_error *error) {
    (void)isa;
    toy *self = toy_of(job);
    if (tables != self || unit->result.size > 0 || unit->output.size > 0 ||
        toy_read(unit->before).end != (self->serial ? unit->number : 0))
        return PZ_FAIL(error, PZ_FAILED, "the unit was set up wrongly");
    claim_memory(self->unit_memory);
    toy_clock++;
    self->started++;
    while (self->held && self->failing_unit != unit->number + 1 && !pz_stop_raised(unit->stop))
        pz_clock_sleep(POLL);
    claimed -= self->unit_memory;
    if (self->failing_unit == unit->number + 1)
        return PZ_FAIL(error, PZ_FAILED, "the unit broke");
    if (pz_stop_raised(unit->stop)) {
        self->stopped++;
        return pz_stop_check(unit->stop, error);
    }
    toy_write(&unit->result, unit->number, unit->number + 1);
    memset(pz_buffer_reserve(&unit->output, self->output_size), (uint8_t)unit->number,
           self->output_size);
    unit->output.size = self->output_size;
    self->finished++;
    return PZ_OK;
}

static pz_status fold(const pz_job *job, pz_buffer *total, pz_bytes next, pz_error *error) {
    (void)job;
    const toy_total left = toy_read(pz_buffer_bytes(total)), right = toy_read(next);
    if (left.end != right.first)
        return PZ_FAIL(error, PZ_FAILED, "folded out of turn");
    const toy_total both = {left.first, right.end, left.sum + right.sum};
    pz_buffer_assign(total, (pz_bytes){(const uint8_t *)&both, sizeof both});
    return PZ_OK;
}

const pz_job_kind toy_kind = {.name = "toy",
                              .version = 1,
                              .describe = describe,
                              .estimate = estimate_job,
                              .open = open_tables,
                              .close = close_tables,
                              .run = run,
                              .fold = fold};
