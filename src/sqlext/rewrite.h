/* Closes the gaps that the wrapped views of views.c leave in a user's query. */
#pragma once

#include "base/buffer.h"
#include "sqlext/sqlext.h"

/* Fills `out` with the query, in which expressions that give exact counts now sort and compare as
 * numbers, and main.NAME is temp.NAME for each of `views`, a list that ends with NULL. SQLite must
 * have accepted the query. The new one may give its columns other names. Returns whether it differs
 * by more than having the columns of a * written out. */
bool pz_sql_rewrite(sqlite3 *db, const char *typed, const char *const *views, pz_buffer *out);
