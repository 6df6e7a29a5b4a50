/* A sequence of the OEIS whose terms are a puzzle's counts. */
#pragma once

#include "puzzles/case.h"

/* A term is the sum of one field over `cases` cases: `first`, and those with the next k. */
typedef struct {
    pz_case first;  /* its puzzle is left to the caller */
    uint64_t cases; /* 0 if no case could be this term */
} pz_term_cases;

typedef struct {
    const char *name; /* "A000170"; NULL ends a table */
    const char *title;
    int64_t offset; /* the first index; never negative */
    size_t field;   /* PZ_FIELD_... */
    pz_term_cases (*term)(uint64_t index);
} pz_sequence;
