#include "sched/job.h"

pz_status pz_job_seconds(const pz_job *job, double *seconds, pz_error *error) {
    pz_isa isa;
    pz_job_estimate estimate = {0};
    PZ_TRY(pz_isa_choose(&isa, error));
    PZ_TRY(job->kind->estimate(job, isa, &estimate, error));
    *seconds = estimate.seconds;
    return PZ_OK;
}
