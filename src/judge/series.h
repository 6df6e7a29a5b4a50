/* Outputs under names of a student's own that differ only in a number: result1.txt, result2.txt. */
#pragma once

#include "judge/submission.h"

/* If a submission has exactly one such series, adds its files to the empty `series` as 1.out, 2.out
 * and so on. The submission must outlive it. */
void pz_find_series(const pz_submission *submission, pz_submission *series);
