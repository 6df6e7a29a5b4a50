/* One pass along a strip: the counts of every length, modulo one prime. */
#pragma once

#include "base/isa.h"
#include "base/progress.h"
#include "solvers/knights/count/frontier.h"

/* The boards of one width and a range of lengths, for every K up to `reach`. */
typedef struct {
    uint32_t width;
    uint32_t shortest, longest; /* from 1; they may be less than the width */
    uint32_t reach;
} pz_pass;

/* How many counts a board has, from K = 0 to the reach or its maximum; and all boards together. */
uint32_t pz_pass_terms(const pz_pass *pass, uint32_t length);
size_t pz_pass_counts(const pz_pass *pass);

/* What one run takes. */
uint64_t pz_pass_bytes(const pz_pass *pass);
double pz_pass_seconds(const pz_pass *pass, pz_isa isa);

/* Writes pz_pass_counts residues, by length and then by K. The prime is below 2^31. */
pz_status pz_pass_run(const pz_pass *pass, const pz_frontier *frontier, uint32_t prime, pz_isa isa,
                      const pz_stop *stop, pz_progress *progress, uint32_t *residues,
                      pz_error *error);
