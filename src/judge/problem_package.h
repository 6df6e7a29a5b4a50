/* The files of a Kattis problem package other than a dataset's tests. */
#pragma once

#include "judge/problem_format.h"
#include "puzzles/puzzle.h"

typedef struct {
    pz_problem_format format;
    const pz_puzzle *puzzle;
    pz_language language;
    pz_answer_style style;
    bool needs_sample;
    pz_problem_limit limits[PZ_MAX_PROBLEM_LIMITS]; /* that the tests are within */
    double largest_answer, slowest_test;            /* in bytes, and the solution's seconds */
} pz_problem_options;

enum { PZ_MAX_PROBLEM_FILES = 6 };

/* Starts as {0}. */
typedef struct {
    struct pz_problem_file {
        const char *name;
        const char *comment; /* what starts a comment in it; NULL for a test */
        pz_buffer text;
    } items[PZ_MAX_PROBLEM_FILES];
    size_t count;
} pz_problem_files;

/* Widens the limits for the sample, if it adds one. The caller frees the files even if it fails. */
pz_status pz_problem_files_make(pz_problem_options *options, pz_problem_files *files,
                                pz_error *error);
void pz_problem_files_free(pz_problem_files *files);
