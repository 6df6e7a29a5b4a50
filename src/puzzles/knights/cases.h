/* Knights cases from a judge's input and from a selector: members of pz_puzzle. */
#ifndef PZ_PUZZLES_KNIGHTS_CASES_H
#define PZ_PUZZLES_KNIGHTS_CASES_H

#include "puzzles/puzzle.h"

enum { PZ_KNIGHTS_USUAL_WANTS = PZ_WANT_COUNT | PZ_WANT_SHORT_LIST };

int32_t pz_knights_detect(const char *preview);
pz_status pz_knights_read(pz_lines *lines, pz_case_sink *sink, pz_error *error);
pz_status pz_knights_select(const pz_selector *selector, pz_case_sink *sink, pz_error *error);

/* Fails with PZ_BAD_INPUT, naming the limit. */
pz_status pz_knights_validate_side(const char *name, uint64_t side, pz_error *error);

#endif
