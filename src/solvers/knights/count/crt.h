/* The exact counts that a census's residues hold. */
#pragma once

#include "solvers/knights/count/board_family.h"

typedef struct pz_crt pz_crt;

/* Takes the residues of each prime in turn. Fails with PZ_FAILED if any count disagrees with the
 * spare prime or with a closed formula. */
pz_status pz_crt_open(pz_crt **crt, const pz_board_family *family, const uint32_t *residues,
                      pz_error *error);
void pz_crt_close(pz_crt *crt); /* may be NULL */

/* For a case that the census answers. Valid until the next call. */
mpz_srcptr pz_crt_count(pz_crt *crt, pz_shape shape, uint32_t k);

/* Runs a whole census on the calling thread, and opens its ledger. */
pz_status pz_crt_compute(pz_crt **crt, const pz_board_family *family, pz_isa isa, pz_error *error);
