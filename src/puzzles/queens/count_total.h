/* What a run of units of a queens count gives, and its stored form.
 *
 * Besides the sums, it keeps a sample of what the run computed, so that `verify` can check the run
 * itself, and not only the program that verifies it. The samples are spread evenly over the units,
 * and so over the machines and days that did them. */
#pragma once

#include "base/buffer.h"
#include "solvers/queens/queens.h"

enum { PZ_QUEENS_MAX_SAMPLES = 128 };

typedef struct {
    uint64_t unit;
    pz_queens_wide solutions; /* what the unit added to the sum */
    pz_queens_term term;      /* one of its terms, as read from its tables */
} pz_queens_sample;

typedef struct {
    pz_queens_sums sums;
    uint64_t units; /* how many were added up; 0 in a total of version 1, which has no samples */
    size_t sample_count;
    pz_queens_sample samples[PZ_QUEENS_MAX_SAMPLES];
} pz_queens_total;

/* Whether a unit's result includes a sample. */
bool pz_queens_is_sampled(uint32_t n, uint64_t unit);

/* Replaces the contents of `bytes`. */
void pz_queens_total_write(const pz_queens_total *total, pz_buffer *bytes);

/* Adds stored bytes to `total`, which starts as {0}. Fails if they are malformed or overflow. */
pz_status pz_queens_total_add(pz_queens_total *total, pz_bytes bytes, pz_error *error);

/* A count in decimal, to be released with free(). */
char *pz_queens_count_to_text(pz_queens_wide count);

/* False unless the text is all digits, and no more of them than a count can have. */
bool pz_queens_count_from_text(const char *text, pz_queens_wide *count);
