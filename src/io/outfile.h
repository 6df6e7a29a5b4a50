/* An atomic output file, which appears complete or not at all. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "base/error.h"

/* Starts as {0}. Write to `out`, commit if all went well, and close in any case. */
typedef struct {
    FILE *out;
    char *shown; /* its name in messages */

    char *name;      /* within `folder`; NULL for a device, which is written directly */
    char *temporary; /* its hidden name before the commit, if any */
    int folder;
} pz_outfile;

/* Follows a symbolic link. "-" is stdout; it, devices and pipes are written directly. An invalid
 * path, such as one in a missing folder, is PZ_BAD_INPUT. */
pz_status pz_outfile_open(pz_outfile *file, const char *path, pz_error *error);

/* For a plain `name` in an open folder. Whatever has that name is replaced, never followed. */
pz_status pz_outfile_open_in(pz_outfile *file, int folder, const char *name, const char *shown,
                             pz_error *error);

/* Reports any earlier write error; otherwise syncs the file, renames it and syncs its folder. */
pz_status pz_outfile_commit(pz_outfile *file, pz_error *error);

/* The same in two steps, which is quicker for many files from pz_outfile_open_in. */
pz_status pz_outfile_flush(pz_outfile *file, pz_error *error);
pz_status pz_outfile_commit_all(pz_outfile *files, size_t count, pz_error *error);

/* Makes the entries of an open folder durable. */
pz_status pz_sync_folder(int at, const char *shown, pz_error *error);

/* Discards the file unless it was committed. */
void pz_outfile_close(pz_outfile *file);

/* PZ_FAILED, with the cause, if a write to `out` has failed. Call it before errno can change. */
pz_status pz_check_written(FILE *out, const char *shown, pz_error *error);

/* Whether two paths lead to the same regular file. */
bool pz_same_file(const char *first, const char *second);
