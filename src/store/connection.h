/* The fields of a pz_store, for the files that implement store.h and statement.h. */
#pragma once

#include "store/store.h"

typedef struct {
    const char *sql;
    sqlite3_stmt *statement;
} pz_prepared;

struct pz_store {
    sqlite3 *connection;
    char *path;
    pz_store_options options;

    pz_prepared *prepared;
    size_t prepared_count, prepared_capacity;

    double attempt_ends;  /* when an attempt at the write lock gives up; 0 outside one */
    double waiting_since; /* the start of all the attempts */
    bool wait_reported;
};

/* SQLite's busy handler. */
int pz_store_on_busy(void *context, int earlier_calls);
