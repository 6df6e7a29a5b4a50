/* A job while the scheduler holds it, and the reports by which its owner learns of it. */
#ifndef PZ_SCHED_TASK_H
#define PZ_SCHED_TASK_H

#include "sched/done_ranges.h"
#include "sched/worker.h"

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

/* Some of a job's work, as it was timed. */
typedef struct {
    uint64_t units;
    double share;   /* of the job, by its cost model */
    double seconds; /* of processor time */
    double waited;  /* from each unit's going out to its coming back, but for its setup */
} pz_effort;

/* A job at one moment. It owns all that it points to. */
typedef struct pz_job_report {
    struct pz_job_report *next;
    int64_t job_id;
    pz_job job; /* without a kind if it was refused unseen */
    pz_job_shape shape;
    double cost;
    pz_task_state state;
    char *failure;
    pz_done_ranges done_ranges; /* every finished unit */
    double share;               /* of the job that they stand for */
    pz_effort news;             /* the units finished since the last report */
    pz_outputs outputs;         /* and what they gave */
    uint8_t subject[];
} pz_job_report;

pz_job_report *pz_job_report_refusal(int64_t job_id, const char *reason);

/* Frees a whole list. */
void pz_job_reports_free(pz_job_report *reports);

/* The gauges of those of a job's units that are running in this process. */
typedef struct {
    uint32_t units;
    double done, seconds, setup; /* added up; the seconds are those since the setup */
    double min_done, max_done;
} pz_readings;

typedef struct pz_task {
    struct pz_task *previous, *next; /* in order of cost */
    double cost;
    uint64_t next_unit;
    uint32_t holders;          /* workers that are on it, or were last */
    uint32_t running;          /* units that are out */
    double departures;         /* the times at which they went out, added up */
    pz_readings unit_progress; /* only during a survey */
    pz_effort reported;        /* since it was added */
    pz_job_report *now;        /* whose shares are as at the last report */
} pz_task;

/* Copies the job, and takes over the units in `saved`. A job that has no shape starts as failed. */
pz_task *pz_task_new(int64_t job_id, const pz_job *job, double cost, pz_done_ranges *saved,
                     pz_isa isa);
void pz_task_free(pz_task *task);

/* Whether it has a unit that could start now. */
bool pz_task_ready(const pz_task *task);
void pz_task_assign(pz_task *task, pz_assignment *assignment);

/* A unit that comes back is released, and then accepted if it is still of use. */
void pz_task_release(pz_task *task, pz_assignment *assignment);
void pz_task_accept(pz_task *task, pz_assignment *assignment);
void pz_task_fail(pz_task *task, const char *reason);

/* Adds what an assignment's gauge shows to `unit_progress`. */
void pz_task_read_progress(pz_task *task, const pz_assignment *assignment);

/* The part of the job that is finished, and the work that has gone into it since it was added. */
double pz_task_share(const pz_task *task);
pz_effort pz_task_effort(const pz_task *task);

/* The outputs and the news pass to the report. */
pz_job_report *pz_task_report(pz_task *task);

#endif
