#include "sqlext/as_select.h"

#include "sqlext/token.h"

static void append(pz_buffer *out, const char *start, pz_token end) {
    pz_buffer_append(out, start, (size_t)(end.start - start));
    pz_buffer_puts(out, "\n"); /* the text may end in a comment */
}

/* What follows RETURNING or ON CONFLICT is about the rows that were written. */
static void append_rest(pz_buffer *out, const char *start) {
    const char *const *const words = PZ_WORDS("RETURNING", "ON");
    pz_token end = pz_token_find(pz_token_at(start), words);
    while (pz_token_is(end, "ON") && !pz_token_is(pz_token_after(end), "CONFLICT"))
        end = pz_token_find(pz_token_after(end), words);
    append(out, start, end);
}

/* (a, b) = (SELECT ...) is kept whole, as a comparison, since a row cannot be a result. */
static void append_update(pz_buffer *out, pz_token verb) {
    pz_token table = pz_token_after(verb);
    if (pz_token_is(table, "OR"))
        table = pz_token_after(pz_token_after(table));
    const pz_token set = pz_token_find(table, PZ_WORDS("SET"));
    pz_token at = set;
    do {
        const pz_token target = pz_token_after(at);
        pz_buffer_puts(out, at.start == set.start ? "SELECT " : ", ");
        const char *value = pz_token_is(target, "(") ? target.start : pz_token_after(target).end;
        at = pz_token_find(pz_token_at(value),
                           PZ_WORDS(",", "FROM", "WHERE", "ORDER", "LIMIT", "RETURNING"));
        append(out, value, at);
    } while (pz_token_is(at, ","));
    pz_buffer_puts(out, "FROM ");
    append(out, table.start, set);
    pz_buffer_puts(out, pz_token_is(at, "FROM") ? ", " : "");
    append_rest(out, pz_token_is(at, "FROM") ? at.end : at.start);
}

void pz_sql_as_select(const char *statement, pz_buffer *out) {
    const pz_token verb =
        pz_token_find(pz_token_at(statement), PZ_WORDS("SELECT", "VALUES", "INSERT", "REPLACE",
                                                       "CREATE", "UPDATE", "DELETE"));
    append(out, statement, verb); /* any WITH */
    if (pz_token_is(verb, "UPDATE")) {
        append_update(out, verb);
    } else if (pz_token_is(verb, "DELETE")) {
        pz_buffer_puts(out, "SELECT * ");
        append_rest(out, verb.end);
    } else {
        append_rest(out, pz_token_find(verb, PZ_WORDS("SELECT", "VALUES", "WITH")).start);
    }
}
