/* The exact counts that a census's residues hold. */
#ifndef PZ_SOLVERS_KNIGHTS_COUNT_CRT_H
#define PZ_SOLVERS_KNIGHTS_COUNT_CRT_H

#include "solvers/knights/count/board_family.h"

typedef struct pz_ledger pz_ledger;

/* Takes the residues of each prime in turn. Fails with PZ_FAILED if any count disagrees with the
 * spare prime or with a closed formula. */
pz_status pz_ledger_open(pz_ledger **ledger, const pz_census *census, const uint32_t *residues,
                         pz_error *error);
void pz_ledger_close(pz_ledger *ledger); /* may be NULL */

/* For a case that the census answers. Valid until the next call. */
mpz_srcptr pz_ledger_count(pz_ledger *ledger, pz_shape shape, uint32_t k);

/* Runs a whole census on the calling thread, and opens its ledger. */
pz_status pz_ledger_compute(pz_ledger **ledger, const pz_census *census, pz_isa isa,
                            pz_error *error);

#endif
