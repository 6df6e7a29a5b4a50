/* The forecast: the time and memory that the pending jobs will take. `sweep`, `status`, `crunch
 * --dry-run` and the progress line all use this one. The caller holds a transaction. */
#pragma once

#include "sched/shard.h"
#include "sched/slots.h"
#include "store/store.h"

typedef struct {
    int64_t id; /* 0 for a job that will be planned when another ends */
    const pz_job *job;
    uint64_t units; /* that the run has to do */
    double seconds; /* of processor time for those */
    bool measured;  /* from its saved units, not by the cost model */

    uint32_t threads;    /* that it runs on; 0 if it fits in no host's memory */
    uint64_t memory;     /* on those threads, or else the least that it needs */
    double starts, ends; /* in seconds from now */
} pz_forecast_job;

typedef struct {
    const pz_process *processes;
    size_t process_count;
    pz_shard shard;
    const char *dataset; /* only the jobs that it waits on; or NULL */
    int64_t input_id;    /* the same; or 0 */
    bool jobs_only;      /* does not read every case, and so leaves out their number and lists */
    const pz_stop *stop;

    /* Either may be NULL. `correct` may change a job's units and seconds before it is scheduled,
     * and `visit` sees it after that. Jobs come in the order in which they start. */
    void (*correct)(void *context, pz_forecast_job *job);
    void (*visit)(void *context, const pz_forecast_job *job);
    void *context;
} pz_forecast_options;

typedef struct {
    uint64_t jobs;
    uint64_t cases;    /* that are not done, failed ones too */
    double seconds;    /* of processor time */
    bool lists_follow; /* of a size, and so of a time, that is unknown until they are counted */

    uint32_t threads;
    double wall_seconds;      /* until the jobs that fit in memory have ended */
    uint64_t memory, allowed; /* the most that one of those takes, and that a host may use */

    struct {
        uint64_t jobs, memory; /* the most that one needs */
        double seconds;
    } too_large;
} pz_forecast;

pz_status pz_store_forecast_run(pz_store *store, const pz_forecast_options *options,
                                pz_forecast *forecast, pz_error *error);

/* For a plain `crunch` on this machine: of one input, or of the whole database if `input_id` is 0.
 */
pz_status pz_store_forecast(pz_store *store, int64_t input_id, pz_forecast *forecast,
                            pz_error *error);

/* "about 3 min on 2 CPUs, with up to 2.1 GiB of memory", as though every job fitted. */
void pz_forecast_describe(const pz_forecast *forecast, pz_buffer *text);

/* The processor time of a whole job that has taken `spent` for a share `progress` of its work. */
double pz_forecast_job_seconds(double modelled, double spent, double progress);
