/* Turns an SQLite error in a user's statement into a message, a position and a hint. */
#pragma once

#include "store/store.h"

/* For the code that the connection has just returned. After a failed prepare, pass the start of the
 * statement in `*position`, which becomes the error's position or NULL. Otherwise pass NULL. */
pz_status pz_sql_diagnose(pz_store *store, int code, const char **position, pz_error *error);

pz_status pz_sql_refuse_write(pz_error *error);
