/* The cases of one file, read into memory for a command that needs no database. */
#pragma once

#include "puzzles/puzzle.h"

typedef struct {
    pz_records records;
    char *name; /* for messages */
    bool is_sweep;
    char *forgiven; /* the first thing that a judge might not accept, and where; or NULL */
    char *notices;  /* for the user, a line each */
} pz_case_file;

/* `puzzle` is NULL to detect it from the content. The caller frees `file` even if this fails. */
pz_status pz_case_file_read(pz_case_file *file, const char *path, const pz_puzzle *puzzle,
                            pz_error *error);
void pz_case_file_free(pz_case_file *file);

/* Fails with PZ_BAD_INPUT unless the original judge could have set the file just as it is. */
pz_status pz_case_file_validate(const pz_case_file *file, pz_error *error);
