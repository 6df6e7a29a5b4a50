/* Another client's query cannot be rewritten as rewrite.c does for ours, since SQLite has no hook
 * for that. But a function can read the text of the statement that calls it. So the extension's
 * views call one that runs the query both ways, and refuses it if the rows differ. That costs
 * nothing unless the rewriting changes the query. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "sqlext/as_select.h"
#include "sqlext/rewrite.h"
#include "sqlext/sqlext.h"
#include "sqlext/token.h"

static const char ADVICE[] =
    "this query would be wrong, since SQLite takes the result of max(), decimal_sum() and the like "
    "for plain text; write CAST(... AS TEXT) COLLATE decimal around each value that is compared or "
    "sorted, also within max(x, y), and put long numbers in quotes; or use 'puzzledb sql'";

/* One for each connection. The views of one statement all call, and so do those of its copies. */
typedef struct {
    bool is_checking;
    const sqlite3_stmt *passed; /* until it is reset */
} checker;

/* A number equals its text, since the rewritten query gives every exact count as text. */
static bool same_row(sqlite3_stmt *a, sqlite3_stmt *b) {
    for (int i = 0; i < sqlite3_column_count(a); i++) {
        const void *left = sqlite3_column_blob(a, i), *right = sqlite3_column_blob(b, i);
        const int size = sqlite3_column_bytes(a, i);
        if (size != sqlite3_column_bytes(b, i) ||
            (left && right && memcmp(left, right, (size_t)size) != 0))
            return false;
    }
    return true;
}

/* Returns why the query is wrong, or NULL. If it fails by itself, its own error will do. */
static char *find_difference(sqlite3 *db, const char *query, const char *model) {
    sqlite3_stmt *given = NULL, *right = NULL;
    char *reason = NULL;
    int code = sqlite3_prepare_v2(db, query, -1, &given, NULL);
    if (!sqlite3_stmt_readonly(given))
        code = SQLITE_MISUSE;
    if (code == SQLITE_OK && sqlite3_prepare_v2(db, model, -1, &right, NULL) != SQLITE_OK)
        reason = pz_xasprintf("this query cannot be checked: %s", sqlite3_errmsg(db));
    while (!reason && (code == SQLITE_OK || code == SQLITE_ROW)) {
        code = sqlite3_step(given);
        if (code != SQLITE_ROW && code != SQLITE_DONE)
            break;
        const int expected = sqlite3_step(right);
        if (expected != SQLITE_ROW && expected != SQLITE_DONE)
            reason = pz_xstrdup(sqlite3_errmsg(db));
        else if (expected != code || !same_row(given, right))
            reason = pz_xstrdup(ADVICE);
    }
    sqlite3_finalize(given);
    sqlite3_finalize(right);
    return reason;
}

/* A temporary view of the user's own is part of the query, so it is put before it with WITH. Our
 * own views are those that call this check. */
static void write_whole_query(sqlite3 *db, const char *statement, pz_buffer *out) {
    sqlite3_stmt *views = NULL;
    sqlite3_prepare_v2(db,
                       "SELECT sql FROM temp.sqlite_master "
                       "WHERE type = 'view' AND NOT instr(sql, 'puzzledb_check_query')",
                       -1, &views, NULL);
    size_t count = 0;
    for (const char *view; sqlite3_step(views) == SQLITE_ROW &&
                           (view = (const char *)sqlite3_column_text(views, 0));) {
        const char *name = pz_token_at(pz_token_at(view).end).end; /* past CREATE VIEW */
        pz_token as = pz_token_at(name);
        while (*as.start && !pz_token_is(as, "AS"))
            as = pz_token_at(as.end);
        pz_buffer_printf(out, "%s%.*s (%s\n)", count++ > 0 ? "," : "WITH", (int)(as.end - name),
                         name, as.end);
    }
    sqlite3_finalize(views);
    pz_buffer_puts(out, count > 0 ? " SELECT * FROM (" : "");
    pz_sql_as_select(statement, out);
    pz_buffer_puts(out, count > 0 ? ")" : "");
}

/* A query that uses random() differs even from itself, and cannot be judged. */
static char *find_fault(sqlite3 *db, const char *query) {
    pz_buffer rewritten = {0};
    char *reason = NULL;
    if (pz_sql_rewrite(db, query, (const char *const[]){NULL}, &rewritten))
        reason = find_difference(db, query, pz_buffer_text(&rewritten));
    pz_buffer_free(&rewritten);
    char *unsteady = reason ? find_difference(db, query, query) : NULL;
    if (!unsteady)
        return reason;
    free(unsteady);
    free(reason);
    return NULL;
}

/* Any other open statement has given a row already. So has the caller, if it reads its first view
 * in a later part of a UNION ALL. */
static sqlite3_stmt *find_caller(sqlite3 *db) {
    sqlite3_stmt *found = NULL;
    for (sqlite3_stmt *at = NULL; (at = sqlite3_next_stmt(db, at));)
        if (sqlite3_stmt_busy(at) && (!found || sqlite3_data_count(at) == 0))
            found = at;
    return found;
}

static void forget(void *self) {
    ((checker *)self)->passed = NULL;
}

/* The argument is a constant, since SQLite keeps data with one until the statement is reset. */
static void check_query(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count, (void)values;
    checker *self = sqlite3_user_data(context);
    sqlite3 *db = sqlite3_context_db_handle(context);
    sqlite3_result_int(context, true);
    if (self->is_checking || sqlite3_get_auxdata(context, 0))
        return;
    sqlite3_set_auxdata(context, 0, self, forget);
    sqlite3_stmt *caller = find_caller(db);
    if (!caller || caller == self->passed)
        return;
    char *text = sqlite3_expanded_sql(caller);
    PZ_AUTO(pz_buffer) query = {0};
    if (text)
        write_whole_query(db, text, &query);
    self->is_checking = true;
    char *reason = text ? find_fault(db, pz_buffer_text(&query)) : NULL;
    self->is_checking = false;
    if (reason)
        sqlite3_result_error(context, reason, -1);
    else
        self->passed = caller;
    free(reason);
    sqlite3_free(text);
}

int pz_register_query_check(sqlite3 *db) {
    const int code =
        sqlite3_create_function_v2(db, "puzzledb_check_query", 1, SQLITE_UTF8 | PZ_SQLITE_PURE,
                                   pz_xcalloc(1, sizeof(checker)), check_query, NULL, NULL, free);
    return code == SQLITE_BUSY ? SQLITE_OK : code; /* an earlier load has added it */
}
