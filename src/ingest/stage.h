/* Inputs that have been read and are waiting to be stored. Everything is staged before the database
 * is opened, so a refusal changes nothing and no lock is held while a pipe is slow. */
#pragma once

#include <stdio.h>

#include "puzzles/omissions.h"
#include "store/tables/inputs.h"

typedef enum {
    PZ_STAGED_NEW,
    PZ_STAGED_KNOWN, /* the database has it already */
    PZ_STAGED_KEPT,  /* it is known, and its stored answers stay although a result table differs */
    PZ_STAGED_ANSWERED, /* it was known, but without its answers */
    PZ_STAGED_REPLACED,
    PZ_STAGED_DROPPED, /* refused, given twice, or a sweep with no case within the limits */
} pz_staged_outcome;

/* The strings are owned. */
typedef struct {
    pz_input input;
    char *path; /* for messages */
    pz_staged_outcome outcome;
    bool has_nested_copy; /* DATASET/DATASET/NAME is stored too, as from a zip of the folder */
    bool is_result_table; /* its expected answers come from a solutions column */
    pz_case first;        /* its puzzle is that of a judge file */
    uint64_t answers;     /* cases with an expected answer */

    /* The cases that the original judge would not set: how many, the first, and why. */
    uint64_t beyond, beyond_position;
    const char *beyond_reason;

    off_t cases_at, answers_at; /* in the stage's spools */
} pz_staged;

/* Starts as {0}, except for `omissions.allowed`. */
typedef struct {
    pz_staged *items;
    size_t count, capacity;
    uint64_t cases;
    bool overflowed; /* more than PZ_MAX_CASES were offered */
    bool past_limit; /* the last judge file was refused for a case that is past a limit */
    pz_omissions omissions;
    FILE *case_spool, *answer_spool;
} pz_stage;

/* Each of these adds an input with no name yet, or fails and adds nothing. It is valid until the
 * next is added. `puzzle` may be NULL; notices for the user are added to `notices`, a line each. */
pz_status pz_stage_file(pz_stage *stage, pz_lines *lines, const pz_puzzle *puzzle,
                        pz_buffer *notices, pz_staged **staged, pz_error *error);
pz_status pz_stage_selector(pz_stage *stage, const pz_selector *selector, pz_staged **staged,
                            pz_error *error);

/* Reads the answer file of the last input. */
pz_status pz_stage_answers(pz_stage *stage, pz_lines *lines, pz_error *error);

void pz_stage_drop_last(pz_stage *stage);

/* `answer` is NULL for a case that has none. */
typedef pz_status pz_staged_visitor(void *context, const pz_case *key, uint32_t wants,
                                    const pz_given_answer *answer, pz_error *error);

/* Visits an input's cases in order. */
pz_status pz_stage_replay(pz_stage *stage, const pz_staged *staged, pz_staged_visitor *visit,
                          void *context, pz_error *error);

void pz_stage_free(pz_stage *stage);
