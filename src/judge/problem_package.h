/* The files of a Kattis problem package other than a dataset's tests. */
#pragma once

#include "puzzles/puzzle.h"

typedef enum { PZ_PROBLEM_CURRENT, PZ_PROBLEM_LEGACY, PZ_NO_PROBLEM } pz_problem_format;

/* The values of --package, in order. PZ_NO_PROBLEM has none, so its NULL ends the list. */
extern const char *const pz_problem_format_names[];

typedef struct {
    pz_problem_format format;
    const pz_puzzle *puzzle;
    pz_language language;
    pz_answer_style style;
    bool needs_sample;
    uint64_t digest;       /* of the tests; the problem's UUID is made from it */
    double largest_answer; /* in bytes */
} pz_problem_options;

enum { PZ_MAX_PROBLEM_FILES = 6 };

/* Starts as {0}. */
typedef struct {
    const char *names[PZ_MAX_PROBLEM_FILES];
    char *texts[PZ_MAX_PROBLEM_FILES];
    size_t count;
} pz_problem_files;

/* The caller frees the files even if this fails. */
pz_status pz_problem_files_make(const pz_problem_options *options, pz_problem_files *files,
                                pz_error *error);
void pz_problem_files_free(pz_problem_files *files);

/* The names that only some packages have, then NULL: another export may leave them behind. */
extern const char *const pz_optional_problem_files[];
