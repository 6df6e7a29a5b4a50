#include "sql/diagnostics.h"

#include <ctype.h>
#include <string.h>

#include "base/suggest.h"
#include "sql/catalog.h"
#include "sqlext/sqlext.h"

/* The text after `prefix`, or NULL if it does not start so. */
static const char *after(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static bool in_word(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static const char *find_word(const char *text, const char *word) {
    for (const char *at = text; *word && (at = strcasestr(at, word)); at++)
        if ((at == text || !in_word(at[-1])) && !in_word(at[strlen(word)]))
            return at;
    return NULL;
}

static void advise(pz_error *error, const char *advice) {
    pz_error_set(error, "%s; %s", error->message, advice);
}

/* Suggests one of the names, or else lists them after `lead`, if that is not NULL. */
static void offer(const pz_names *names, const char *typed, const char *lead, pz_error *error) {
    const char *dot = strrchr(typed, '.'), *name = dot ? dot + 1 : typed;
    const char *const *known = (const char *const *)names->items;
    const char *near = pz_suggest(name, known, names->count);
    if (near && strcasecmp(near, name) == 0) {
        advise(error, "check which view it belongs to, and what the query calls that view");
    } else if (near) {
        pz_error_suggest(error, name, known, names->count);
    } else if (lead && names->count > 0) {
        pz_buffer list = {0};
        pz_buffer_puts(&list, lead);
        pz_names_join(names, &list);
        advise(error, pz_buffer_text(&list));
        pz_buffer_free(&list);
    }
}

/* Advice is a courtesy: if looking names up fails, the complaint stands as it is. */
static void offer_names(pz_store *store, pz_status (*list)(pz_store *, pz_names *, pz_error *),
                        const char *typed, const char *lead, pz_error *error) {
    pz_names names = {0};
    if (list(store, &names, &(pz_error){{0}}) == PZ_OK)
        offer(&names, typed, lead, error);
    pz_names_free(&names);
}

/* Of the views that the statement mentions. */
static void offer_columns(pz_store *store, const char *statement, const char *typed,
                          pz_error *error) {
    pz_names views = {0}, columns = {0};
    pz_error ignored;
    pz_status status = pz_store_view_names(store, &views, &ignored);
    for (size_t i = 0; status == PZ_OK && i < views.count; i++)
        if (find_word(statement, views.items[i]))
            status = pz_store_column_names(store, views.items[i], &columns, &ignored);
    offer(&columns, typed, "the columns are ", error);
    pz_names_free(&views);
    pz_names_free(&columns);
}

static const char *place_of_fault(sqlite3 *db, const char *statement, const char *complaint) {
#if SQLITE_VERSION_NUMBER >= 3038000
    const int offset = sqlite3_error_offset(db);
    if (offset >= 0 && (size_t)offset <= strlen(statement))
        return statement + offset;
#else
    (void)db;
#endif
    if (strcmp(complaint, "incomplete input") == 0) {
        const char *end = statement + strlen(statement);
        while (end > statement && isspace((unsigned char)end[-1]))
            end--;
        return end;
    }
    const char *name = strstr(complaint, ": ");
    return name ? find_word(statement, name + 2) : NULL;
}

static bool at_curly_quote(const char *place) {
    return after(place, "\u2018") || after(place, "\u2019") || after(place, "\u201c");
}

static void advise_on_text(pz_store *store, const char *statement, const char *place,
                           const char *complaint, pz_error *error) {
    const char *view = after(complaint, "no such table: ");
    const char *column = after(complaint, "no such column: ");
    const char *function = after(complaint, "no such function: ");
    if (place && at_curly_quote(place))
        advise(error, "the quotes are curly, and SQL needs straight ones, as in 'done'");
    else if (statement[0] == '.')
        advise(error, "dot commands belong to the sqlite3 shell; 'puzzledb sql' lists the views");
    else if (view)
        offer_names(store, pz_store_view_names, view, "the views are ", error);
    else if (function)
        offer_names(store, pz_store_function_names, function, NULL, error);
    else if (column)
        offer_columns(store, statement, column, error);
    if (column && place && *place == '"')
        advise(error, "if it is text, put it in single quotes");
}

pz_status pz_sql_refuse_write(pz_error *error) {
    return PZ_FAIL(
        error, PZ_BAD_INPUT,
        "sql is read-only and runs only queries; 'ingest', 'sweep' and 'drop' change the "
        "database");
}

/* SQLite objects to some writes before it asks the authorizer. */
static bool is_refused_write(int code, const char *complaint) {
    return code == SQLITE_AUTH || after(complaint, "cannot modify ") ||
           after(complaint, "not authorized") || after(complaint, "use DROP ") ||
           (after(complaint, "table ") && strstr(complaint, " may not be "));
}

pz_status pz_sql_diagnose(pz_store *store, int code, const char **place, pz_error *error) {
    sqlite3 *db = pz_store_connection(store);
    pz_error_set(error, "%s", sqlite3_errmsg(db));
    const pz_error complaint = *error;
    if (is_refused_write(code, complaint.message))
        return pz_sql_refuse_write(error);

    const char *statement = place ? *place : NULL;
    if (place)
        *place = code == SQLITE_ERROR ? place_of_fault(db, statement, complaint.message) : NULL;
    switch (code) {
    case PZ_SQLITE_NOT_STORED:
        return PZ_NOT_READY;
    case SQLITE_CORRUPT_VTAB:
        return PZ_FAILED;
    case SQLITE_FULL: /* the database is only read */
        return PZ_FAIL(error, PZ_FAILED, "no room to sort the rows; set TMPDIR to a larger disk");
    case SQLITE_IOERR_WRITE:
        return PZ_FAIL(
            error, PZ_FAILED,
            "cannot write a temporary file to sort the rows; set TMPDIR to another folder");
    case SQLITE_MISMATCH:
    case SQLITE_TOOBIG:
        return PZ_BAD_INPUT;
    case SQLITE_ERROR:
        if (statement)
            advise_on_text(store, statement, *place, complaint.message, error);
        else if (strcmp(complaint.message, "integer overflow") == 0)
            advise(error, "sum() ends at 2^63, but decimal_sum(solutions_exact) is always exact");
        return PZ_BAD_INPUT;
    default:
        return pz_store_error(store, code, error);
    }
}
