/* A job while the scheduler holds it, and the reports by which its owner learns of it. */
#ifndef PZ_RUN_TASK_H
#define PZ_RUN_TASK_H

#include "run/tally.h"
#include "run/worker.h"

typedef struct {
    uint64_t unit;
    pz_buffer bytes;
} pz_output;

typedef struct {
    pz_output *items;
    size_t count, capacity;
} pz_outputs;

typedef enum {
    PZ_TASK_UNFINISHED,
    PZ_TASK_FINISHED,
    PZ_TASK_FAILED,
    PZ_TASK_DROPPED
} pz_task_state;

/* A job at one moment. It owns all that it points to. */
typedef struct pz_report {
    struct pz_report *next;
    int64_t job_id;
    pz_job job;
    pz_job_shape shape;
    pz_task_state state;
    char *failure;
    pz_tally tally;     /* every finished unit */
    pz_outputs outputs; /* of the units finished since the last report... */
    uint64_t new_units; /* ...their number... */
    double new_seconds; /* ...and their processor time */
    uint8_t subject[];
} pz_report;

/* Frees a whole list. */
void pz_reports_free(pz_report *reports);

typedef struct pz_task {
    struct pz_task *previous, *next; /* in order of cost */
    double cost;
    uint64_t next_unit;
    uint32_t running; /* units that are out */
    uint32_t holders; /* workers that are on it, or were last */
    pz_report *now;
} pz_task;

/* Copies the job, and takes over the units in `saved`. A job that has no shape starts as failed. */
pz_task *pz_task_new(int64_t job_id, const pz_job *job, double cost, pz_tally *saved, pz_isa isa);
void pz_task_free(pz_task *task);

/* Whether it has a unit that could start now. */
bool pz_task_ready(const pz_task *task);
void pz_task_assign(pz_task *task, pz_assignment *assignment);

/* Counts a unit that has come back, and takes its output. */
void pz_task_accept(pz_task *task, pz_assignment *assignment);
void pz_task_fail(pz_task *task, const char *reason);

/* The outputs and the news pass to the report. */
pz_report *pz_task_report(pz_task *task);

#endif
