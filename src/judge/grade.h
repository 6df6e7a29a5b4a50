/* Grading folders of outputs against the tests of a dataset. */
#pragma once

#include "store/tables/inputs.h"

/* A dataset's judge files with their true answers, held in memory. */
typedef struct {
    pz_inputs inputs;
    const pz_input **tests; /* borrowed from `inputs`, leaving out its sweeps */
    pz_records *truths;
    size_t count;
} pz_test_set;

/* The caller frees the test set even if this fails. `database` is as in pz_advice. */
pz_status pz_test_set_load(pz_test_set *test_set, pz_store *store, const char *dataset,
                           const char *database, pz_error *error);
void pz_test_set_free(pz_test_set *test_set);

enum { PZ_GRADE_COLUMNS = 4 };
extern const char *const pz_grade_columns[PZ_GRADE_COLUMNS];

/* Adds a row for each test. `folder` may be an archive too. Whatever a student put in it, it gets
 * verdicts: only a failure of the system ends the grading. */
pz_status pz_test_set_grade(const pz_test_set *test_set, const char *folder, pz_table *table,
                            size_t *accepted, pz_error *error);
