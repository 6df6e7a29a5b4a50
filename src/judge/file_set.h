/* A file set: named files whose contents are generated on demand, any number of times. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "base/error.h"

typedef struct pz_file_set pz_file_set;
struct pz_file_set {
    char **names; /* relative paths: `count` to write, then `obsolete` ones in the folder */
    size_t count, obsolete, capacity;
    bool removes; /* the obsolete files are to go */

    /* Gives the same bytes each time. Ends early at a write error, which the caller finds. */
    pz_status (*write)(pz_file_set *set, size_t file, FILE *out, pz_error *error);
};

/* Takes `name`. `counter` is the set's `count` or, once that is final, its `obsolete`. */
void pz_file_set_add(pz_file_set *set, char *name, size_t *counter);
void pz_file_set_free(pz_file_set *set);

/* Whether this is the name of a file to write. */
bool pz_file_set_has(const pz_file_set *set, const char *name);

/* Whether a destination is a zip, by its name. */
bool pz_is_zip_name(const char *destination);

/* Fails with PZ_BAD_INPUT if a name could lead outside a destination, or if two collide. */
pz_status pz_file_set_check_names(const pz_file_set *set, pz_error *error);

/* The same files always make the same bytes. `shown` names `out` in messages. */
pz_status pz_file_set_zip(pz_file_set *set, FILE *out, const char *shown, pz_error *error);

/* Whether `old` holds exactly this file. It is not the same if it cannot be read. */
pz_status pz_file_set_compare(pz_file_set *set, size_t file, FILE *old, bool *same,
                              pz_error *error);

/* Whether the zip at `path` holds exactly the set. Fails with PZ_BAD_INPUT if it holds more than
 * other tests, such as a statement or a solution: replacing the zip would lose that. */
pz_status pz_file_set_compare_zip(pz_file_set *set, const char *path, bool *same, pz_error *error);

/* Writes a set, whose names have been checked, to a folder or a zip. Files that are there
 * already are counted in `unchanged`; one that differs or is to go is refused, before anything is
 * written, unless `force` is set. */
pz_status pz_file_set_write(pz_file_set *set, const char *destination, bool force,
                            size_t *unchanged, pz_error *error);
