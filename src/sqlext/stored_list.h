/* A stored knights list, read through the public views of a connection that may not be ours. */
#pragma once

#include "puzzles/knights/cursor.h"
#include "sqlext/sqlext.h"

/* Starts as {0} except for `db`, and does not move while it is open. */
typedef struct {
    pz_chunk_source source;
    sqlite3 *db;
    pz_cursor *cursor; /* NULL unless a list with boards is open */
    int code;          /* SQLite's, if it was SQLite that failed */

    pz_record record;
    sqlite3_stmt *find_case, *find_chunk;
    bool prepared; /* both of them, for the database that was last searched */
    pz_buffer data, encoding;
} pz_stored_list;

/* Opens that list in place of any other. If it is not stored, fails with PZ_NOT_READY and says how
 * to store it. */
pz_status pz_stored_list_open(pz_stored_list *list, uint32_t m, uint32_t n, uint64_t k,
                              pz_error *error);
void pz_stored_list_close(pz_stored_list *list);
