/* Judging one output against the cases that it should answer. */
#pragma once

#include "puzzles/puzzle.h"

typedef enum {
    PZ_VERDICT_ACCEPTED,
    PZ_VERDICT_WRONG,     /* it reads as an answer, but not the right one */
    PZ_VERDICT_MALFORMED, /* it does not read as an answer */
    PZ_VERDICT_MISSING,   /* there is no output */
} pz_verdict_kind;

typedef struct {
    pz_verdict_kind kind;
    bool empty;      /* the output holds nothing but white space */
    pz_error reason; /* the first fault and its place; "" if there is none */
} pz_verdict;

const char *pz_verdict_name(pz_verdict_kind kind);

/* The records hold their true results. Fails only if the system does: whatever the output holds, it
 * gets a verdict. */
pz_status pz_judge_output(pz_stream *output, const pz_records *truth, pz_verdict *verdict,
                          pz_error *error);
