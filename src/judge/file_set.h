/* A file set: named files whose contents are generated on demand, any number of times. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "base/error.h"

typedef struct pz_file_set pz_file_set;
struct pz_file_set {
    char **names; /* relative paths */
    size_t count;

    /* Gives the same bytes each time. Ends early at a write error, which the caller finds. */
    pz_status (*write)(pz_file_set *set, size_t file, FILE *out, pz_error *error);
};

/* Fails with PZ_BAD_INPUT if a name could lead outside a destination, or if two collide. */
pz_status pz_file_set_check_names(const pz_file_set *set, pz_error *error);

/* The same files always make the same bytes. `shown` names `out` in messages. */
pz_status pz_file_set_zip(pz_file_set *set, FILE *out, const char *shown, pz_error *error);

/* Fails with PZ_BAD_INPUT if the zip at `path` holds a kind of file that the set has none of, such
 * as a package's statement or its inputs: replacing the zip would lose that. */
pz_status pz_file_set_may_replace_zip(const pz_file_set *set, const char *path, pz_error *error);

/* Writes a set, whose names have been checked, to a folder or a .zip file. Files that are there
 * already are counted in `unchanged`; one that differs is refused, before anything is written,
 * unless `force` is set. */
pz_status pz_file_set_write(pz_file_set *set, const char *destination, bool force,
                            size_t *unchanged, pz_error *error);
