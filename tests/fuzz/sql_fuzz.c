/* Rewriting SQL: a query that SQLite accepts is still accepted afterwards, and has as many columns.
 */
#include "fuzz/fuzz.h"

#include "sqlext/as_select.h"
#include "sqlext/rewrite.h"
#include "sqlext/sqlext.h"
#include "sqlext/token.h"

static sqlite3 *database(void) {
    static sqlite3 *db;
    if (db)
        return db;
    REQUIRE(sqlite3_open(":memory:", &db) == SQLITE_OK && pz_register_sql(db) == SQLITE_OK);
    REQUIRE(sqlite3_exec(db,
                         "CREATE TABLE queens (n, solutions, solutions_exact, distinct_exact);"
                         "CREATE TEMP VIEW queens AS SELECT * FROM main.queens",
                         NULL, NULL, NULL) == SQLITE_OK);
    return db;
}

/* The columns of the text's one statement. 0 if it is refused or is no query, or if it has
 * parameters, which never reach the rewriter. */
static int count_columns(const char *text) {
    sqlite3_stmt *statement = NULL;
    const char *rest = "";
    if (pz_token_is_one_of(pz_token_at(text),
                           (const char *const[]){"SELECT", "WITH", "VALUES", NULL}))
        sqlite3_prepare_v2(database(), text, -1, &statement, &rest);
    const bool is_query = sqlite3_stmt_readonly(statement) && !*pz_token_at(rest).start &&
                          sqlite3_bind_parameter_count(statement) == 0;
    const int columns = is_query ? sqlite3_column_count(statement) : 0;
    sqlite3_finalize(statement);
    return columns;
}

/* Enclosing an expression nests it deeper, which SQLite's limits may not allow. */
static bool is_too_deep(const char *message) {
    return strstr(message, "stack overflow") || strstr(message, "too large");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    PZ_AUTO_FREE char *query = pz_xstrndup((const char *)data, size);
    for (pz_token token = pz_token_at(query); *token.start; token = pz_token_at(token.end))
        REQUIRE(token.start < token.end && token.end <= strchr(query, '\0'));
    PZ_AUTO(pz_buffer) select = {0};
    pz_sql_as_select(query, &select);
    const int columns = count_columns(query);
    if (columns == 0)
        return 0;
    REQUIRE(count_columns(pz_buffer_text(&select)) == columns);
    PZ_AUTO(pz_buffer) rewritten = {0};
    pz_sql_rewrite(database(), query, (const char *const[]){"queens", NULL}, &rewritten);
    REQUIRE(count_columns(pz_buffer_text(&rewritten)) == columns ||
            is_too_deep(sqlite3_errmsg(database())));
    return 0;
}
