/* The inside of a pz_store, for the files that implement store.h and statement.h. */
#ifndef PZ_STORE_CONNECTION_H
#define PZ_STORE_CONNECTION_H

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

    bool brief;           /* give up a wait after about 20 ms */
    double trying_since;  /* the start of this try at a lock */
    double waiting_since; /* the start of all the tries */
    bool said_waiting;
};

/* SQLite's busy handler. */
int pz_store_on_busy(void *context, int earlier_calls);

#endif
