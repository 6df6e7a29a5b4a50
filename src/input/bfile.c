/* A b-file may have passed through an editor or a spreadsheet. So the two fields may be quoted and
 * separated by white space, a comma or a semicolon; a title or a header may come first; and the
 * lines may be in any order. A value that may have been rounded is refused, never guessed at. */
#include "input/bfile.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static const char DIGITS[] = "0123456789", SEPARATORS[] = " \t,;\"";

/* Appends the digits of "73712", "73,712" or "73712.0". "2.000" is refused, since it may mean
 * 2000. Commas group digits only where they do not separate fields. */
static bool read_digits(const char **text, bool commas_group, pz_buffer *digits) {
    const char *at = *text;
    const size_t leading = strspn(at, DIGITS);
    pz_buffer_append(digits, at, leading);
    for (at += leading; commas_group && leading <= 3 && *at == ',' && strspn(at + 1, DIGITS) == 3;
         at += 4)
        pz_buffer_append(digits, at + 1, 3);
    const size_t zeros = *at == '.' ? strspn(at + 1, "0") : 0;
    *text = at + (zeros == 1 || zeros == 2 ? zeros + 1 : 0);
    return leading > 0 && (**text == '#' || strchr(SEPARATORS, **text));
}

/* The integer at `*text` in its plain form, which the caller frees, or NULL. */
static char *read_integer(const char **text, bool commas_group) {
    const bool negative = **text == '-';
    *text += negative || **text == '+';
    pz_buffer digits = {0};
    char *plain = NULL;
    if (read_digits(text, commas_group, &digits)) {
        const char *first = pz_buffer_text(&digits);
        first += strspn(first, "0");
        plain = *first ? pz_xasprintf("%s%s", negative ? "-" : "", first) : pz_xstrdup("0");
    }
    pz_buffer_free(&digits);
    return plain;
}

static bool only_comment_is_left(const char *text) {
    text += strspn(text, SEPARATORS);
    return *text == '\0' || *text == '#';
}

static bool read_index(const char **text, int64_t *index) {
    char *digits = read_integer(text, false);
    errno = 0;
    *index = digits ? strtoll(digits, NULL, 10) : 0;
    const bool valid = digits && errno == 0;
    free(digits);
    return valid;
}

static bool has_exponent(const char *value) {
    const size_t mantissa = strspn(value, "-0123456789.,");
    return mantissa > 0 && toupper((unsigned char)value[mantissa]) == 'E';
}

static pz_status read_term(pz_lines *lines, const char *text, pz_bfile_term *term,
                           pz_error *error) {
    const char *at = text + strspn(text, SEPARATORS);
    if (!read_index(&at, &term->index) || only_comment_is_left(at))
        return PZ_FAIL_AT(lines, 0, error,
                          "expected an index and a value, as in '8 92', but found '%.60s'", text);
    const char *value = at + strspn(at, SEPARATORS);
    const bool commas_group = value[-1] == '"' || !memchr(at, ',', (size_t)(value - at));
    at = value;
    term->value = read_integer(&at, commas_group);
    if (has_exponent(value))
        return PZ_FAIL_AT(lines, 0, error,
                          "the value '%.60s' may have been rounded, as spreadsheets do; a b-file "
                          "needs every digit",
                          value);
    if (!term->value || !only_comment_is_left(at))
        return PZ_FAIL_AT(lines, 0, error,
                          "expected one integer in plain digits after the index, but found '%.60s'",
                          value);
    return PZ_OK;
}

/* A line that starts or ends with a number is a term, so that a faulty first term is refused. */
static bool is_title(const char *text) {
    text += strspn(text, SEPARATORS);
    size_t start = strlen(text);
    while (start > 0 && !strchr(SEPARATORS, text[start - 1]))
        start--;
    const bool ends_with_number = text[start] && !text[start + strspn(text + start, DIGITS)];
    return !ends_with_number && !isdigit((unsigned char)text[*text == '-' || *text == '+']);
}

static int by_index_and_line(const void *left, const void *right) {
    const pz_bfile_term *a = left, *b = right;
    if (a->index != b->index)
        return a->index < b->index ? -1 : 1;
    return (a->line > b->line) - (a->line < b->line);
}

/* Sorts the terms, and keeps one of each index. */
static pz_status sort_terms(const char *name, pz_bfile *file, pz_error *error) {
    pz_bfile_term *terms = file->terms;
    qsort(terms, file->count, sizeof *terms, by_index_and_line);
    for (size_t i = 1; i < file->count; i++)
        if (terms[i].index == terms[i - 1].index && strcmp(terms[i].value, terms[i - 1].value) != 0)
            return PZ_FAIL(error, PZ_BAD_INPUT,
                           "%s:%" PRIu64 ": index %" PRId64 " has another value on line %" PRIu64,
                           name, terms[i].line, terms[i].index, terms[i - 1].line);
    size_t kept = 1;
    for (size_t i = 1; i < file->count; i++) {
        if (terms[i].index == terms[kept - 1].index)
            free(terms[i].value);
        else
            terms[kept++] = terms[i];
    }
    file->count = kept;
    return PZ_OK;
}

pz_status pz_bfile_read(pz_lines *lines, pz_bfile *file, pz_error *error) {
    for (pz_line line;;) {
        PZ_TRY(pz_lines_next(lines, &line, error));
        if (!line.text)
            break;
        if (only_comment_is_left(line.text) || strncmp(line.text, "```", 3) == 0)
            continue;
        if (file->count == 0 && is_title(line.text)) {
            if (line.text[0] == '<')
                return PZ_FAIL_AT(lines, 0, error,
                                  "this is a web page, not a b-file; save it as plain text");
            file->title_lines++;
            continue;
        }
        file->terms = pz_grow(file->terms, file->count, &file->capacity, sizeof *file->terms);
        pz_bfile_term *term = &file->terms[file->count++];
        *term = (pz_bfile_term){.line = line.number};
        PZ_TRY(read_term(lines, line.text, term, error));
    }
    if (file->count == 0)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "%s: found no term; each line of a b-file is an index and a value, as in "
                       "'8 92'",
                       pz_lines_name(lines));
    return sort_terms(pz_lines_name(lines), file, error);
}

void pz_bfile_free(pz_bfile *file) {
    for (size_t i = 0; i < file->count; i++)
        free(file->terms[i].value);
    free(file->terms);
    *file = (pz_bfile){0};
}
