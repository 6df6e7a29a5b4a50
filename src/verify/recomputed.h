/* What `verify --recompute` has found for each result, and how that is reported. */
#pragma once

#include "puzzles/registry.h"
#include "verify/findings.h"

#define PZ_OUT_OF_TIME "it needs more time than --for allows"

/* The names of methods are stored, for the view `checks`. */
#define PZ_PROOF_METHOD "answer by a proof that it is the first"
const char *pz_reference_method(uint32_t want);

/* A puzzle's `recheck` and its `recheck_distinct`. */
typedef enum { PZ_FOR_COUNT, PZ_FOR_DISTINCT, PZ_RECHECKS } pz_recheck;

extern const struct pz_recheck_names {
    uint32_t want;
    const char *name, *passed;
} pz_rechecks[PZ_RECHECKS];

typedef struct {
    bool ended, passed;
    char *note;
} pz_attempt;

/* Of one result. */
typedef struct {
    uint32_t solved;     /* the wants that the reference solver has reached */
    uint32_t known;      /* those that passed a check in an earlier run */
    uint32_t closed;     /* those that a closed form gives, which need no check */
    uint32_t unchecked;  /* those that still need one in this run */
    size_t other_counts; /* of the same job */
    bool too_old, goes_first;
    bool reference_ended, disagreed;
    pz_attempt last[PZ_RECHECKS];
    bool proved;          /* that the first answer is the first */
    uint32_t proof_steps; /* that are done */
} pz_recomputed;

/* Whether the record has a first answer that only a proof can check. */
bool pz_needs_proof(const pz_record *record, const pz_recomputed *state);

/* These count results. */
typedef struct {
    uint64_t solved;       /* wholly, by the reference solvers */
    uint64_t proved;       /* first answers beyond those, to a checker */
    uint64_t known;        /* that had passed before, and were skipped */
    uint64_t too_old;      /* for `since` */
    uint64_t closed;       /* whose only unchecked values come from closed forms */
    uint64_t out_of_time;  /* with an unchecked value that more time may check */
    uint64_t out_of_reach; /* the others with an unchecked value */
    pz_error why_unsaved;  /* if the checks could not be stored */

    /* For each puzzle, the other counts that passed its second method, and one as an example. */
    uint64_t rechecked[PZ_PUZZLE_COUNT];
    pz_error example[PZ_PUZZLE_COUNT];
} pz_recompute_summary;

/* Notes the checks that a result has passed or missed, and adds it to the summary. */
void pz_report_recomputed(pz_findings *findings, const pz_checked *checked,
                          const pz_recomputed *state, pz_recompute_summary *summary);
