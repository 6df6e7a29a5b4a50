/* A job kind for testing the scheduler. Unit i gives the number i; a total is the range of units
 * that it covers and their sum, so folding notices any that are missing, repeated or out of turn.
 */
#pragma once

#include "sched/job.h"

/* A job's subject is a pointer to its toy, which says how it behaves and counts what happens. */
typedef struct {
    uint64_t units, table_memory, unit_memory;
    uint64_t output_size;
    double seconds;        /* by the cost model */
    uint64_t failing_unit; /* from 1; 0 for none */
    bool serial, no_tables;

    atomic_bool held; /* units wait while it is set */
    atomic_ullong started, finished, stopped, opened, closed;
} toy;

typedef struct {
    uint64_t first, end, sum;
} toy_total;

extern const pz_job_kind toy_kind;

/* The most memory that toys have claimed at once, and how many units all toys have started. */
extern atomic_ullong toy_peak_memory, toy_clock;

/* The job borrows `*pointer`. */
pz_job toy_job(toy *const *pointer);

toy_total toy_read(pz_bytes total);
void toy_write(pz_buffer *total, uint64_t first, uint64_t end);

/* Returns once a counter has reached a value. */
void toy_await(const atomic_ullong *counter, uint64_t value);
