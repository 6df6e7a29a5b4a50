#include "sqlext/columns.h"

#include <string.h>
#include <strings.h>
#include <sys/param.h>

#include "base/memory.h"
#include "sqlext/sqlext.h"

pz_sql_kind pz_kind_by_spelling(pz_token name) {
    static const char suffix[] = "_exact";
    if (pz_token_length(name) > strlen(suffix) &&
        pz_token_is((pz_token){name.end - strlen(suffix), name.end}, suffix))
        return PZ_SQL_DECLARED;
    return pz_token_is_one_of(name, PZ_WORDS("solutions", "distinct_solutions"))
               ? PZ_SQL_APPROXIMATE
               : PZ_SQL_PLAIN;
}

static bool has_name(const pz_alias *alias, pz_token name) {
    return pz_token_length(alias->name) == pz_token_length(name) &&
           strncasecmp(alias->name.start, name.start, pz_token_length(name)) == 0;
}

pz_sql_kind pz_kind_of_column(const pz_aliases *aliases, pz_token name, bool is_qualified) {
    pz_sql_kind kind = pz_kind_by_spelling(name);
    for (size_t i = 0; i < aliases->count; i++) {
        const pz_alias *alias = &aliases->items[i];
        if (has_name(alias, name) &&
            (!alias->outermost_from || (!is_qualified && name.start >= alias->outermost_from)))
            kind = MAX(kind, alias->kind);
    }
    return kind;
}

/* It is not taken as declared, since another table may have a plain column of its name. */
static void add_alias(pz_aliases *aliases, pz_alias alias) {
    alias.kind = pz_passed_on(alias.kind);
    /* To the outermost SELECT, `solutions` is a view's column before it is an alias. */
    bool is_known = alias.kind == PZ_SQL_PLAIN ||
                    (alias.outermost_from && pz_kind_by_spelling(alias.name) != PZ_SQL_PLAIN);
    for (size_t i = 0; i < aliases->count && !is_known; i++)
        is_known = aliases->items[i].name.start == alias.name.start &&
                   aliases->items[i].kind >= alias.kind;
    if (is_known)
        return;
    *PZ_APPEND(aliases) = alias;
    aliases->has_grown = true;
}

/* Unlike any other name, an alias may be in single quotes. */
static pz_token without_quotes(pz_token name) {
    return name.start && *name.start == '\'' ? (pz_token){name.start + 1, name.end - 1}
                                             : pz_token_name(name);
}

/* The end of the last result of the same part. */
static const char *end_of_results(const pz_operands *results, size_t index) {
    while (index + 1 < results->count &&
           results->items[index + 1].column > results->items[index].column)
        index++;
    return results->items[index].text.end;
}

/* SQLite names a result by its text, and ORDER BY or an outer query may use that name. */
static void keep_name(pz_edits *edits, const pz_operand *result) {
    const pz_token name = result->name.start ? pz_token_name(result->name) : result->text;
    if (!pz_edits_touch(edits, result->text))
        return;
    char *alias =
        pz_or_exit(sqlite3_mprintf(" AS \"%.*w\" ", (int)pz_token_length(name), name.start));
    pz_edits_enclose(edits, result->text, "", alias);
    sqlite3_free(alias);
}

/* SQLite applies no affinity between the parts of a compound SELECT, and the first part alone says
 * how a column is sorted. `listed` is the name that WITH gives the column, or is empty. */
static void settle_column(pz_edits *edits, pz_aliases *aliases, pz_results *select, size_t column,
                          pz_token listed, pz_select_place place) {
    pz_operands *results = &select->values;
    const pz_sql_kind kind = pz_greatest_kind(results, column);
    const bool is_mixed = kind >= PZ_SQL_EXACT && select->parts > 1 &&
                          (place != PZ_OUTERMOST || select->compares_rows);
    if (pz_token_length(listed) > 0)
        add_alias(aliases, (pz_alias){listed, kind, NULL});
    for (size_t i = 0; i < results->count; i++) {
        pz_operand *result = &results->items[i];
        if (result->column != column)
            continue;
        const bool has_alias = result->naming == PZ_ALIASED;
        const pz_token name =
            has_alias && pz_token_length(listed) == 0 ? without_quotes(result->name) : listed;
        const bool declares =
            (is_mixed && !select->has_star) ||
            (place == PZ_AS_TABLE && pz_kind_by_spelling(name) == PZ_SQL_DECLARED);
        if (declares)
            pz_declare_exact(edits, result);
        if (result->naming == PZ_UNALIASED &&
            (place == PZ_AS_TABLE || (declares && result->name.start)))
            keep_name(edits, result);
        if (has_alias)
            add_alias(aliases,
                      (pz_alias){without_quotes(result->name), kind,
                                 place == PZ_OUTERMOST ? end_of_results(results, i) : NULL});
    }
}

void pz_settle_columns(pz_edits *edits, pz_aliases *aliases, pz_results *select, const char *names,
                       pz_select_place place) {
    for (size_t i = 0; i < select->values.count && select->has_star && select->matches_rows; i++)
        if (select->values.items[i].kind >= PZ_SQL_EXACT)
            pz_guard(edits, &select->values.items[i], "star");
    pz_token before_name = pz_token_at(names ? names : "");
    for (size_t column = 0, count = pz_count_columns(&select->values); column < count; column++) {
        pz_token listed = {before_name.start, before_name.start};
        if (pz_token_is_one_of(before_name, PZ_WORDS("(", ","))) {
            listed = without_quotes(pz_token_at(before_name.end));
            before_name = pz_token_after(pz_token_at(before_name.end));
        }
        settle_column(edits, aliases, select, column, listed, place);
    }
}
