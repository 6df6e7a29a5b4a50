/* A statement passes three guards, each of which alone keeps the data safe: an authorizer that
 * allows only reading, sqlite3_stmt_readonly, and the connection's query_only. The first two also
 * stop what writes elsewhere (ATTACH, VACUUM INTO) or would lift the third (PRAGMA). */
#include "sql/sql.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "answer/input_writer.h"
#include "base/escape.h"
#include "base/memory.h"
#include "base/words.h"
#include "io/spool.h"
#include "sql/catalog.h"
#include "sql/diagnostics.h"
#include "sqlext/rewrite.h"
#include "store/statement.h"

/* Without an argument a pragma only reports a setting, except for the few that write. With one it
 * changes the setting, except for those whose argument names what to inspect. */
static bool pragma_only_reads(const char *name, const char *argument) {
    static const char *const writing[] = {"incremental_vacuum", "optimize", "wal_checkpoint", NULL};
    static const char *const inspecting[] = {
        "foreign_key_check", "foreign_key_list", "index_info",  "index_list",
        "index_xinfo",       "integrity_check",  "quick_check", "table_info",
        "table_list",        "table_xinfo",      NULL};
    return argument ? pz_is_one_of(name, inspecting) : !pz_is_one_of(name, writing);
}

static int authorize(void *unused, int action, const char *subject, const char *detail,
                     const char *schema, const char *view) {
    (void)unused, (void)schema, (void)view;
    switch (action) {
    case SQLITE_SELECT:
    case SQLITE_READ:
    case SQLITE_RECURSIVE:
        return SQLITE_OK;
    case SQLITE_FUNCTION: /* this one takes a pointer to code */
        return strcasecmp(detail, "fts3_tokenizer") == 0 ? SQLITE_DENY : SQLITE_OK;
    case SQLITE_PRAGMA:
        return pragma_only_reads(subject, detail) ? SQLITE_OK : SQLITE_DENY;
    case SQLITE_UPDATE: /* asked, and never done, when a table-valued function is first used */
        return strcmp(subject, "sqlite_master") == 0 ? SQLITE_OK : SQLITE_DENY;
    default:
        return SQLITE_DENY;
    }
}

/* The statement is NULL if there is nothing but comments from `*rest` on. */
static pz_status prepare_next(pz_store *store, pz_sql_query *query, const char **rest,
                              sqlite3_stmt **statement, pz_error *error) {
    const char *start = *rest + strspn(*rest, "; \t\r\n");
    query->error_at = start;
    const int code = sqlite3_prepare_v2(pz_store_connection(store), start, -1, statement, rest);
    if (code != SQLITE_OK)
        return pz_sql_diagnose(store, code, &query->error_at, error);
    if (*statement && !sqlite3_stmt_readonly(*statement))
        return pz_sql_refuse_write(error);
    return PZ_OK;
}

static pz_status prepare(pz_store *store, pz_sql_query *query, sqlite3_stmt **statement,
                         pz_error *error) {
    const char *rest = query->text;
    PZ_TRY(prepare_next(store, query, &rest, statement, error));
    sqlite3_stmt *second = NULL;
    const pz_status status = prepare_next(store, query, &rest, &second, error);
    const bool single = second == NULL;
    sqlite3_finalize(second);
    PZ_TRY(status);
    if (!single)
        return PZ_FAIL(error, PZ_BAD_INPUT, "found a second statement; run one at a time");

    query->error_at = NULL;
    if (!*statement)
        return PZ_FAIL(error, PZ_BAD_INPUT, "the query is empty; 'puzzledb sql' shows examples");
    if (sqlite3_bind_parameter_count(*statement) > 0) {
        const char *name = sqlite3_bind_parameter_name(*statement, 1);
        query->error_at = strstr(query->text, name ? name : "?");
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "a parameter has no value; write the value in its place");
    }
    return PZ_OK;
}

static pz_status prepare_rewritten(pz_store *store, const char *query, sqlite3_stmt **statement,
                                   pz_error *error) {
    pz_names views = {0};
    pz_buffer text = {0};
    pz_status status;
    PZ_TRY_OUT(pz_catalog_views(store, &views, error));
    views.items = pz_grow(views.items, views.count, &views.capacity, sizeof(char *));
    views.items[views.count] = NULL;
    pz_sql_rewrite(pz_store_connection(store), query, (const char *const *)views.items, &text);
    const char *rest = pz_buffer_text(&text);
    status = prepare_next(store, &(pz_sql_query){0}, &rest, statement, error);
out:
    pz_buffer_free(&text);
    pz_names_free(&views);
    return status;
}

/* The query as it was typed names the columns, and the rewritten one gives the rows. SQLite
 * releases its lock after the last of them. */
static pz_status write_rows(pz_store *store, const pz_sql_query *query, sqlite3_stmt *as_typed,
                            FILE *spool, pz_error *error) {
    const size_t count = (size_t)sqlite3_column_count(as_typed);
    char **names = pz_xcalloc(count, sizeof *names);
    pz_cell *cells = pz_xcalloc(count, sizeof *cells);
    for (size_t i = 0; i < count; i++)
        names[i] = pz_xasprintf("%s", sqlite3_column_name(as_typed, (int)i));
    const char *const *columns = (const char *const *)names;
    sqlite3_stmt *statement = NULL;
    pz_table *table = NULL;
    pz_records cases = pz_records_empty();
    pz_status status;
    PZ_TRY_OUT(prepare_rewritten(store, query->text, &statement, error));
    if (!query->as_input)
        PZ_TRY_OUT(
            pz_table_open(spool, query->format, columns, count, query->header, &table, error));
    int code;
    while ((code = sqlite3_step(statement)) == SQLITE_ROW) {
        for (size_t i = 0; i < count; i++)
            cells[i] = pz_rows_cell(&(pz_rows){.statement = statement}, (int)i);
        PZ_TRY_OUT(table ? pz_table_add(table, cells, error)
                         : pz_records_add_row(&cases, columns, cells, count, error));
        PZ_TRY_OUT(pz_spool_check(spool, error));
    }
    if (code != SQLITE_DONE)
        status = pz_sql_diagnose(store, code, NULL, error);
    else if (table)
        status = pz_table_finish(table, error);
    else
        status = pz_write_input(cases.items, cases.count, spool, error);
out:
    sqlite3_finalize(statement);
    pz_table_free(table);
    pz_records_free(&cases);
    pz_names_free(&(pz_names){names, count, count});
    free(cells);
    return status;
}

/* The first use of knight_boards declares its primary key, which the authorizer would refuse. */
static pz_status register_functions(pz_store *store, pz_error *error) {
    PZ_TRY(pz_store_extend_sql(store, error));
    return pz_store_script(store, "SELECT 1 FROM knight_boards LIMIT 0", error);
}

pz_status pz_sql_run(pz_store *store, pz_sql_query *query, FILE *out, pz_error *error) {
    FILE *spool;
    PZ_TRY(register_functions(store, error));
    PZ_TRY(pz_spool_open(&spool, error));
    sqlite3_set_authorizer(pz_store_connection(store), authorize, NULL);
    sqlite3_stmt *statement = NULL;
    pz_status status = prepare(store, query, &statement, error);
    if (status == PZ_OK && sqlite3_column_count(statement) == 0)
        status = PZ_FAIL(error, PZ_BAD_INPUT, "the statement asks for nothing; expected a SELECT");
    if (status == PZ_OK)
        status = write_rows(store, query, statement, spool, error);
    sqlite3_finalize(statement);
    sqlite3_set_authorizer(pz_store_connection(store), NULL, NULL);
    if (status == PZ_OK)
        status = pz_spool_copy(spool, out, error);
    fclose(spool);
    return status;
}

static pz_status list_view(pz_store *store, const char *view, pz_buffer *text, pz_error *error) {
    PZ_AUTO(pz_names) columns = {0};
    PZ_TRY(pz_catalog_columns(store, view, &columns, error));
    const bool takes_case = strcmp(view, "knight_boards") == 0;
    pz_buffer_printf(text, "  %-22s  ", takes_case ? "knight_boards(m, n, k)" : view);
    pz_names_join(&columns, text);
    pz_buffer_puts(text, "\n");
    return PZ_OK;
}

pz_status pz_sql_list_views(pz_store *store, FILE *out, pz_error *error) {
    PZ_AUTO(pz_names) views = {0};
    PZ_AUTO(pz_buffer) text = {0}, escaped = {0};
    PZ_TRY(register_functions(store, error));
    PZ_TRY(pz_catalog_views(store, &views, error));
    for (size_t i = 0; i < views.count; i++)
        PZ_TRY(list_view(store, views.items[i], &text, error));
    pz_escape_lines(&escaped, pz_buffer_bytes(&text));
    fputs(pz_buffer_text(&escaped), out);
    return PZ_OK;
}
