/* Writes out the columns that a * stands for, so that exact counts can be followed through it. */
#pragma once

#include "base/buffer.h"
#include "sqlext/sqlext.h"

/* Makes `out` the query. A * stays if its columns are not all plain and different names. */
void pz_sql_expand_stars(sqlite3 *db, const char *query, pz_buffer *out);
