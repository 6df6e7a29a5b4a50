/* SQL text as tokens, with no more detail than it takes to find expressions. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define PZ_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A word, a literal, a quoted name, an operator or any other character. At the end of the text it
 * is empty. */
typedef struct {
    const char *start, *end;
} pz_token;

/* The first token from `at` on, past any space and comments. */
pz_token pz_token_at(const char *at);

static inline size_t pz_token_length(pz_token token) {
    return (size_t)(token.end - token.start);
}

/* These ignore case. A list of words ends with NULL. */
bool pz_token_is(pz_token token, const char *word);
bool pz_token_is_one_of(pz_token token, const char *const *words);

/* The token after this one, or after the parentheses that it opens. */
pz_token pz_token_after(pz_token token);

/* The first of these words from `at` on that is not within parentheses. Failing that, it is the
 * end of the statement, or of the parentheses around `at`. */
pz_token pz_token_find(pz_token at, const char *const *words);

/* The name that it spells, without its quotes. Empty for a literal or a sign. */
pz_token pz_token_name(pz_token token);

/* Whether it is what follows a result column that has no alias. */
bool pz_token_ends_column(pz_token token);
