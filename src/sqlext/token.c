#include "sqlext/token.h"

#include <ctype.h>
#include <string.h>

#include "base/error.h"
#include "base/words.h"

static bool in_word(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (c & 0x80);
}

static bool is_digit(char c) {
    return isdigit((unsigned char)c);
}

static bool is_quote(char c) {
    return c && strchr("'\"`[", c);
}

static const char *past(const char *text, const char *ending) {
    const char *found = strstr(text, ending);
    return found ? found + strlen(ending) : strchr(text, '\0');
}

static const char *past_quotes(const char *at) {
    const char closing[] = {*at == '[' ? ']' : *at, '\0'};
    const char *end = past(at + 1, closing);
    while (*end == *at && *at != '[') /* a doubled quote */
        end = past(end + 1, closing);
    return end;
}

static const char *past_word(const char *at) {
    while (in_word(*at))
        at++;
    return at;
}

static const char *past_number(const char *at) {
    const char *end = at + strspn(at, "0123456789.");
    const bool has_signed_exponent =
        (*end == 'e' || *end == 'E') && (end[1] == '+' || end[1] == '-');
    return past_word(has_signed_exponent ? end + 2 : end);
}

static const char *past_sign(const char *at) {
    static const char *const signs[] = {"->>", "->", "||", "<<", ">>",
                                        "<=",  ">=", "<>", "!=", "=="};
    for (size_t i = 0; i < PZ_COUNT_OF(signs); i++)
        if (strncmp(at, signs[i], strlen(signs[i])) == 0)
            return at + strlen(signs[i]);
    return at + (*at != '\0');
}

pz_token pz_token_at(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n\f\v");
        if (strncmp(at, "--", 2) == 0 || strncmp(at, "/*", 2) == 0)
            at = past(at + 2, *at == '-' ? "\n" : "*/");
        else if (strncmp(at, "\uFEFF", 3) == 0) /* SQLite takes a byte order mark for a space */
            at += 3;
        else
            break;
    }
    const bool is_blob = (*at == 'x' || *at == 'X') && at[1] == '\'';
    const char *end = is_blob || is_quote(*at)   ? past_quotes(at + is_blob)
                      : is_digit(at[*at == '.']) ? past_number(at)
                      : in_word(*at)             ? past_word(at)
                                                 : past_sign(at);
    return (pz_token){at, end};
}

bool pz_token_is(pz_token token, const char *word) {
    return pz_is_word(token.start, pz_token_length(token), word);
}

bool pz_token_is_one_of(pz_token token, const char *const *words) {
    return pz_find_word(token.start, pz_token_length(token), words) != PZ_NOT_FOUND;
}

pz_token pz_token_after(pz_token token) {
    size_t depth = 0;
    do {
        depth += pz_token_is(token, "(");
        depth -= depth > 0 && pz_token_is(token, ")");
        token = pz_token_at(token.end);
    } while (depth > 0 && *token.start);
    return token;
}

/* The FROM of IS DISTINCT FROM starts no clause. */
pz_token pz_token_find(pz_token at, const char *const *words) {
    while (*at.start && !pz_token_is_one_of(at, PZ_WORDS(";", ")")) &&
           !pz_token_is_one_of(at, words)) {
        const bool is_distinct = pz_token_is(at, "DISTINCT");
        at = pz_token_after(at);
        if (is_distinct && pz_token_is(at, "FROM"))
            at = pz_token_after(at);
    }
    return at;
}

pz_token pz_token_name(pz_token token) {
    const char first = *token.start;
    if (is_quote(first) && first != '\'' && pz_token_length(token) > 1)
        return (pz_token){token.start + 1, token.end - 1};
    const bool is_name = in_word(first) && !is_digit(first) && token.end[-1] != '\'';
    return (pz_token){token.start, is_name ? token.end : token.start};
}

/* WINDOW may also be a name. */
bool pz_token_ends_column(pz_token token) {
    if (pz_token_is(token, "WINDOW"))
        return pz_token_is(pz_token_at(pz_token_at(token.end).end), "AS");
    return !*token.start ||
           pz_token_is_one_of(token, PZ_WORDS(",", ")", ";", "FROM", "WHERE", "GROUP", "HAVING",
                                              "ORDER", "LIMIT", "UNION", "EXCEPT", "INTERSECT"));
}
