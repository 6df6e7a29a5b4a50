/* Runs a user's read-only SQL query. */
#pragma once

#include "store/store.h"
#include "table/table.h"

typedef struct {
    const char *text;
    bool as_input; /* the rows name cases, to be written as a judge's input; no format or header */
    pz_table_format format;
    bool header;
    const char *error_at; /* after a failure, its position within `text`, if it has one */
} pz_sql_query;

/* Runs one statement that only reads. Nothing reaches `out` until it has succeeded and released
 * its lock. The caller checks for write errors with ferror. */
pz_status pz_sql_run(pz_store *store, pz_sql_query *query, FILE *out, pz_error *error);

/* Writes a line for each view, with its columns. */
pz_status pz_sql_list_views(pz_store *store, FILE *out, pz_error *error);
