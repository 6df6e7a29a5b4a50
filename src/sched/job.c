#include "sched/job.h"

pz_status pz_job_estimate(const pz_job *job, double *seconds, pz_error *error) {
    pz_isa isa;
    pz_job_shape shape = {0};
    PZ_TRY(pz_isa_choose(&isa, error));
    PZ_TRY(job->kind->shape(job, isa, &shape, error));
    *seconds = shape.seconds;
    return PZ_OK;
}
