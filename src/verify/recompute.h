/* Solving stored results again, by the plain reference solvers. */
#pragma once

#include "verify/table_checks.h"

/* Reports each result that differs as damage, and counts those that it reached in `seconds`. Uses
 * SIGALRM. */
pz_status pz_recompute(const pz_records *records, double seconds, pz_findings *findings,
                       uint64_t *recomputed, pz_error *error);
