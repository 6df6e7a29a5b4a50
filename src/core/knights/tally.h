/* The exact counts that a survey's residues hold. */
#ifndef PZ_CORE_KNIGHTS_TALLY_H
#define PZ_CORE_KNIGHTS_TALLY_H

#include "core/knights/survey.h"

typedef struct pz_tally pz_tally;

/* Takes the residues of each prime in turn. Fails with PZ_FAILED if any count disagrees with the
 * spare prime or with a closed formula. */
pz_status pz_tally_open(pz_tally **tally, const pz_survey *survey, const uint32_t *residues,
                        pz_error *error);
void pz_tally_close(pz_tally *tally); /* may be NULL */

/* For a case that the survey answers. Valid until the next call. */
mpz_srcptr pz_tally_count(pz_tally *tally, pz_shape shape, uint32_t k);

/* Runs a whole survey on the calling thread, and opens its tally. */
pz_status pz_tally_survey(pz_tally **tally, const pz_survey *survey, pz_isa isa, pz_error *error);

#endif
