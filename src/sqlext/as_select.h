/* What a statement reads, as a SELECT that can be run again without harm. */
#pragma once

#include "base/buffer.h"

/* Appends the SELECT, with no semicolon. For an UPDATE it gives the new values, and for a DELETE
 * the rows that would go. SQLite has accepted the statement. */
void pz_sql_as_select(const char *statement, pz_buffer *out);
