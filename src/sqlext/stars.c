/* SQLite is asked for the columns: it prepares the * with its own FROM clause, inside each WITH
 * that encloses it. */
#include "sqlext/stars.h"

#include <string.h>

#include "base/memory.h"
#include "sqlext/edits.h"

typedef struct {
    sqlite3 *db;
    pz_edits edits;
    pz_buffer opening; /* "WITH ... SELECT * FROM (", once for each */
    size_t depth;
} expander;

/* SQLite names a repeated column like "n:1". */
static bool list_columns(sqlite3_stmt *trial, pz_token qualifier, pz_buffer *list) {
    for (int i = 0; i < sqlite3_column_count(trial); i++) {
        const char *name = sqlite3_column_name(trial, i);
        if (!name || !*name || pz_token_length(pz_token_name(pz_token_at(name))) != strlen(name))
            return false;
        if (i > 0)
            pz_buffer_printf(list, ", %.*s", (int)pz_token_length(qualifier), qualifier.start);
        pz_buffer_printf(list, "\"%s\" AS \"%s\"", name, name); /* as ORDER BY sees a * */
    }
    return trial != NULL;
}

/* NULL if SQLite refuses it. */
static sqlite3_stmt *prepare_trial(expander *self, pz_token qualifier, const char *columns,
                                   pz_token from) {
    PZ_AUTO(pz_buffer) text = {0};
    pz_buffer_printf(&text, "%sSELECT * FROM (SELECT %.*s%s %.*s\n)",
                     pz_buffer_text(&self->opening), (int)pz_token_length(qualifier),
                     qualifier.start, columns, (int)pz_token_length(from), from.start);
    for (size_t i = 0; i < self->depth; i++)
        pz_buffer_puts(&text, ")");
    sqlite3_stmt *trial = NULL;
    sqlite3_prepare_v2(self->db, pz_buffer_text(&text), -1, &trial, NULL);
    return trial;
}

/* `qualifier` is the "t." of "t.*", or is empty. In a RIGHT or FULL join, t.* is not always t's own
 * columns. The second trial fails if a name is also that of a hidden column. */
static void expand(expander *self, pz_token qualifier, pz_token star) {
    pz_token from = pz_token_find(star, PZ_WORDS("FROM"));
    from.end = pz_token_find(from, PZ_WORDS("WHERE", "GROUP", "HAVING", "ORDER", "LIMIT", "UNION",
                                            "EXCEPT", "INTERSECT"))
                   .start;
    if (pz_token_length(qualifier) > 0 &&
        pz_token_find(pz_token_at(from.start), PZ_WORDS("RIGHT", "FULL")).start < from.end)
        return;
    PZ_AUTO(pz_buffer) list = {0};
    sqlite3_stmt *as_star = prepare_trial(self, qualifier, "*", from);
    sqlite3_stmt *as_list = list_columns(as_star, qualifier, &list)
                                ? prepare_trial(self, qualifier, pz_buffer_text(&list), from)
                                : NULL;
    if (as_list) {
        pz_edits_enclose(&self->edits, star, "/*", "*/");
        pz_edits_enclose(&self->edits, star, "", pz_buffer_text(&list));
    }
    sqlite3_finalize(as_star);
    sqlite3_finalize(as_list);
}

/* Reads from `at` to the closing parenthesis, or to the end of the query. */
static void expand_all(expander *self, pz_token at) {
    const size_t size = self->opening.size, depth = self->depth;
    if (pz_token_is(at, "WITH")) {
        const pz_token body = pz_token_find(at, PZ_WORDS("SELECT", "VALUES"));
        pz_buffer_printf(&self->opening, "%.*sSELECT * FROM (", (int)(body.start - at.start),
                         at.start);
        self->depth++;
    }
    for (; *at.start && !pz_token_is(at, ")"); at = pz_token_after(at)) {
        const pz_token first = pz_token_at(at.end), dot = pz_token_at(first.end);
        if (pz_token_is(at, "("))
            expand_all(self, first);
        else if (!pz_token_is_one_of(at, PZ_WORDS("SELECT", "DISTINCT", "ALL", ",")))
            continue;
        else if (pz_token_is(first, "*"))
            expand(self, (pz_token){first.start, first.start}, first);
        else if (pz_token_is(dot, ".") && pz_token_is(pz_token_at(dot.end), "*"))
            expand(self, (pz_token){first.start, dot.end}, pz_token_at(dot.end));
    }
    self->opening.size = size;
    self->depth = depth;
}

void pz_sql_expand_stars(sqlite3 *db, const char *query, pz_buffer *out) {
    expander self = {.db = db, .edits = pz_edits_of(query)};
    expand_all(&self, pz_token_at(query));
    pz_edits_apply(&self.edits, out);
    pz_edits_free(&self.edits);
    pz_buffer_free(&self.opening);
}
