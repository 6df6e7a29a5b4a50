/* Exporting a problem package onto an earlier export of it, which the setter may have edited. */
#pragma once

#include "judge/problem_package.h"

/* The format of the package that an export wrote to this folder, or PZ_NO_PROBLEM. */
pz_problem_format pz_exported_format(const char *folder);

/* Each holds names of files with commas between. Starts as {0}; the caller frees both. */
typedef struct {
    pz_buffer kept;     /* the setter's version stays */
    pz_buffer outdated; /* of those, the ones that were not edited from what would be written now */
} pz_revision;

/* Stamps the files, and gives those that were edited in `destination` their edited text. The
 * problem keeps its UUID. `top` is the folder in a zip, with its slash, or "". */
pz_status pz_revise(const char *destination, const char *top, pz_problem_format format,
                    pz_problem_files *files, pz_revision *revision, pz_error *error);
