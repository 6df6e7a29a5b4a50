#include "sqlext/columns.h"

#include <string.h>
#include <strings.h>
#include <sys/param.h>

#include "base/memory.h"

bool pz_has_exact_ending(pz_token name) {
    static const char suffix[] = "_exact";
    return pz_token_length(name) > strlen(suffix) &&
           pz_token_is((pz_token){name.end - strlen(suffix), name.end}, suffix);
}

pz_sql_kind pz_kind_of_column(const pz_aliases *aliases, pz_token name) {
    pz_sql_kind kind = pz_has_exact_ending(name) ? PZ_SQL_DECLARED : PZ_SQL_PLAIN;
    for (size_t i = 0; i < aliases->count; i++) {
        const pz_operand *alias = &aliases->items[i];
        if (pz_token_length(alias->text) == pz_token_length(name) &&
            strncasecmp(alias->text.start, name.start, pz_token_length(name)) == 0)
            kind = MAX(kind, alias->kind);
    }
    return kind;
}

/* An alias is never taken as declared, since another table may have a plain column of its name. */
static void add_alias(pz_aliases *aliases, pz_token name, pz_sql_kind kind) {
    kind = MIN(kind, PZ_SQL_EXACT);
    if (!name.start || kind <= pz_kind_of_column(aliases, name))
        return;
    *PZ_APPEND(aliases) = (pz_operand){.text = name, .kind = kind};
    aliases->has_grown = true;
}

/* Each value keeps its name, by which ORDER BY or an outer query may know it. */
static void declare_column(pz_edits *edits, pz_operands *results, size_t column) {
    for (size_t i = 0; i < results->count; i++) {
        pz_operand *result = &results->items[i];
        if (result->column != column || result->kind == PZ_SQL_DECLARED)
            continue;
        pz_declare_exact(edits, result);
        if (result->name.start && !result->has_alias) {
            PZ_AUTO_FREE char *alias =
                pz_xasprintf(" AS %.*s ", (int)pz_token_length(result->name), result->name.start);
            pz_edits_enclose(edits, result->text, "", alias);
        }
    }
}

/* SQLite applies no affinity between the parts of a compound SELECT, and the first part alone says
 * how a column is sorted. */
static void settle_column(pz_edits *edits, pz_aliases *aliases, pz_results *select, size_t column,
                          pz_token name, bool is_subquery) {
    pz_operands *results = &select->values;
    for (size_t i = 0; i < results->count && !name.start; i++)
        if (results->items[i].column == column && results->items[i].has_alias)
            name = results->items[i].name;
    name = name.start ? pz_token_name(name) : name;
    const pz_sql_kind kind = pz_greatest_kind(results, column);
    const bool is_mixed =
        kind >= PZ_SQL_EXACT && select->parts > 1 && (is_subquery || select->compares_rows);
    if (!select->has_star && (is_mixed || (is_subquery && pz_has_exact_ending(name))))
        declare_column(edits, results, column);
    add_alias(aliases, name, kind);
}

void pz_settle_columns(pz_edits *edits, pz_aliases *aliases, pz_results *select, const char *names,
                       bool is_subquery) {
    size_t columns = 0;
    for (size_t i = 0; i < select->values.count; i++) {
        const pz_operand *result = &select->values.items[i];
        columns = MAX(columns, result->column + 1);
        if (select->has_star && select->matches_rows && result->kind >= PZ_SQL_EXACT)
            pz_guard(edits, result, "star");
    }
    pz_token before_name = pz_token_at(names ? names : "");
    for (size_t column = 0; column < columns; column++) {
        pz_token name = {0};
        if (pz_token_is_one_of(before_name, PZ_WORDS("(", ","))) {
            name = pz_token_at(before_name.end);
            before_name = pz_token_at(name.end);
        }
        settle_column(edits, aliases, select, column, name, is_subquery);
    }
}
