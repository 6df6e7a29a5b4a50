/* A database in a temporary file, as the state of a cmocka test. */
#pragma once

#include "puzzles/case.h"
#include "store/store.h"

/* It has the current format, and one input of one case: the count of queens n=8. */
int open_database(void **state);
int close_database(void **state);

#define WITH_DATABASE(test) cmocka_unit_test_setup_teardown(test, open_database, close_database)

/* Adds an input that wants the counts of these cases. */
void add_counts(pz_store *store, const char *name, const pz_case *keys, size_t count);

/* The first column of the first row. */
int64_t ask(pz_store *store, const char *sql);
