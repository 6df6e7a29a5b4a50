/* Judging an answer to a knights case: members of pz_puzzle. */
#ifndef PZ_PUZZLES_KNIGHTS_CHECK_H
#define PZ_PUZZLES_KNIGHTS_CHECK_H

#include "puzzles/puzzle.h"

pz_status pz_knights_read_answer(pz_lines *lines, const pz_case *key, uint64_t position,
                                 pz_given_answer *given_answer, pz_language *language,
                                 pz_error *error);
pz_status pz_knights_check(const pz_case *key, const pz_given_answer *given_answer,
                           const pz_result *truth, pz_error *error);

#endif
