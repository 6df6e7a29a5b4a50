/* A census as a job. */
#pragma once

#include "puzzles/knights/counts.h"
#include "solvers/knights/count/board_family.h"

/* The job borrows `subject`, which is overwritten. */
pz_job pz_board_family_job(const pz_board_family *family, pz_buffer *subject);
