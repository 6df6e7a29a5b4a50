/* A survey as a job. */
#ifndef PZ_PUZZLES_KNIGHTS_COUNT_JOBS_H
#define PZ_PUZZLES_KNIGHTS_COUNT_JOBS_H

#include "core/knights/survey.h"
#include "puzzles/knights/counts.h"

/* The job borrows `subject`, which is overwritten. */
pz_job pz_survey_job(const pz_survey *survey, pz_buffer *subject);

#endif
