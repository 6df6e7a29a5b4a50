/* From SQLite's complaint about a user's statement to its place, its cause and what to do. */
#ifndef PZ_SQL_DIAGNOSTICS_H
#define PZ_SQL_DIAGNOSTICS_H

#include "store/store.h"

/* For the code that the connection has just given. If it came from preparing, `*place` comes as the
 * start of the statement and leaves as the place of the fault, or NULL; else `place` is NULL. */
pz_status pz_sql_diagnose(pz_store *store, int code, const char **place, pz_error *error);

pz_status pz_sql_refuse_write(pz_error *error);

#endif
