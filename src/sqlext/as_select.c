#include "sqlext/as_select.h"

#include "sqlext/token.h"

/* The token after this one, or after the parentheses that it opens. */
static pz_token step(pz_token at) {
    size_t depth = 0;
    do {
        depth += pz_token_is(at, "(");
        depth -= depth > 0 && pz_token_is(at, ")");
        at = pz_token_at(at.end);
    } while (depth > 0 && *at.start);
    return at;
}

static bool ends_reading(pz_token at) {
    return !*at.start || pz_token_is_one_of(at, PZ_WORDS(";", "RETURNING")) ||
           (pz_token_is(at, "ON") && pz_token_is(step(at), "CONFLICT"));
}

/* The first of these words outside parentheses, or else the end of the part that reads. */
static pz_token find(pz_token at, const char *const *words) {
    while (!ends_reading(at) && !pz_token_is_one_of(at, words))
        at = step(pz_token_is(at, "DISTINCT") && pz_token_is(step(at), "FROM") ? step(at) : at);
    return at;
}

static void append(pz_buffer *out, const char *start, pz_token end) {
    pz_buffer_append(out, start, (size_t)(end.start - start));
    pz_buffer_puts(out, "\n"); /* the text may end in a comment */
}

static void append_rest(pz_buffer *out, const char *start) {
    append(out, start, find(pz_token_at(start), PZ_WORDS(";")));
}

/* (a, b) = (SELECT ...) is kept whole, as a comparison, since a row cannot be a result. */
static void append_update(pz_buffer *out, pz_token verb) {
    const pz_token table = pz_token_is(step(verb), "OR") ? step(step(step(verb))) : step(verb);
    const pz_token set = find(table, PZ_WORDS("SET"));
    pz_token at = set;
    do {
        const pz_token target = step(at);
        pz_buffer_puts(out, at.start == set.start ? "SELECT " : ", ");
        const char *value = pz_token_is(target, "(") ? target.start : step(target).end;
        at = find(pz_token_at(value), PZ_WORDS(",", "FROM", "WHERE", "ORDER", "LIMIT"));
        append(out, value, at);
    } while (pz_token_is(at, ","));
    pz_buffer_puts(out, "FROM ");
    append(out, table.start, set);
    pz_buffer_puts(out, pz_token_is(at, "FROM") ? ", " : "");
    append_rest(out, pz_token_is(at, "FROM") ? at.end : at.start);
}

void pz_sql_as_select(const char *statement, pz_buffer *out) {
    const pz_token verb =
        find(pz_token_at(statement),
             PZ_WORDS("SELECT", "VALUES", "INSERT", "REPLACE", "CREATE", "UPDATE", "DELETE"));
    append(out, statement, verb); /* any WITH */
    if (pz_token_is(verb, "UPDATE")) {
        append_update(out, verb);
    } else if (pz_token_is(verb, "DELETE")) {
        pz_buffer_puts(out, "SELECT * ");
        append_rest(out, verb.end);
    } else {
        append_rest(out, find(verb, PZ_WORDS("SELECT", "VALUES", "WITH")).start);
    }
}
