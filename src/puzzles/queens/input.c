/* Reading the judge's input and output, and selectors. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/suggest.h"
#include "puzzles/queens/queens.h"
#include "puzzles/scan.h"

enum { BOTH = PZ_WANT_FIRST | PZ_WANT_COUNT };

static pz_status validate_size(uint64_t n, uint32_t wants, pz_error *error) {
    if (n > PZ_QUEENS_MOST_FOR_FIRST)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "queens n=%" PRIu64 " is past the limit: counts go up to n=%d, and first "
                       "solutions (want=first) up to n=%d",
                       n, PZ_QUEENS_MOST_FOR_COUNT, PZ_QUEENS_MOST_FOR_FIRST);
    if (n > PZ_QUEENS_MOST_FOR_COUNT && (wants & PZ_WANT_COUNT))
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "queens n=%" PRIu64 " is past the limit of n=%d for counts; for the first "
                       "solution alone, ask for 'queens n=%" PRIu64 " want=first'",
                       n, PZ_QUEENS_MOST_FOR_COUNT, n);
    return PZ_OK;
}

pz_status pz_queens_validate(const pz_case *key, uint32_t wants, pz_error *error) {
    const pz_case bare = {.puzzle = &pz_queens_puzzle, .n = key->n};
    if (!pz_case_equal(key, &bare) || (wants & ~(uint32_t)BOTH))
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "a queens case has only an n, and only a first solution and counts to give");
    return validate_size(key->n, wants, error);
}

static pz_status give(pz_case_sink *sink, uint64_t n, uint32_t wants, pz_error *error) {
    return sink->take(sink, &(pz_case){.puzzle = &pz_queens_puzzle, .n = (uint32_t)n}, wants,
                      error);
}

/* Passes over blanks, and an "N =" if there is one. */
static const char *skip_label(const char *text) {
    text = pz_skip(text, PZ_BLANKS);
    if (tolower((unsigned char)*text) != 'n')
        return text;
    const char *equals = pz_skip(text + 1, PZ_BLANKS);
    return *equals == '=' ? pz_skip(equals + 1, PZ_BLANKS) : text;
}

int32_t pz_queens_detect(const char *preview) {
    const char *number = pz_skip(skip_label(pz_skip(preview, "\n")), "+-");
    const char *end = pz_skip(number, PZ_DIGITS ".");
    return isdigit((unsigned char)*number) && (*end == '\n' || *end == '\0');
}

static pz_status read_size(pz_lines *lines, const pz_line *line, uint64_t *n, pz_error *error) {
    const char *number = skip_label(line->text), *digits = number + (*number == '+');
    const char *end = pz_scan_number(digits, n);
    const size_t column = pz_column_of(line->text, number);
    if (pz_is_negative(number))
        return PZ_FAIL_AT(lines, column, error, "N is negative (%s); expected 0 to %d",
                          pz_quote(number, "").text, PZ_QUEENS_MOST_FOR_COUNT);
    if (end == digits || *end)
        return PZ_FAIL_AT(lines, column, error,
                          "found '%s'; expected one whole number, the board's size N",
                          pz_quote(number, "").text);
    if (*n > PZ_QUEENS_MOST_FOR_FIRST)
        return PZ_FAIL_AT(lines, column, error, "N is %s, past the limit of %d for queens",
                          pz_quote(digits, "").text, PZ_QUEENS_MOST_FOR_COUNT);
    if (validate_size(*n, BOTH, error) != PZ_OK)
        return PZ_FAIL_AT(lines, column, error, "%s", error->message);
    if (line->number > 1)
        pz_lines_forgive(lines, "an empty line before N");
    if (digits != line->text)
        pz_lines_forgive(lines, "a space, a sign or a label before N");
    if (*digits == '0' && end > digits + 1)
        pz_lines_forgive(lines, "a leading zero");
    return PZ_OK;
}

static pz_status read_to_end(pz_lines *lines, pz_error *error) {
    for (;;) {
        pz_line line;
        PZ_TRY(pz_lines_next(lines, &line, error));
        if (!line.text)
            return PZ_OK;
        if (line.length > 0)
            return PZ_FAIL_AT(lines, pz_column_of(line.text, pz_skip(line.text, PZ_BLANKS)), error,
                              "found '%s' after N; a queens input is one number (for several "
                              "sizes, use a sweep such as 'queens n=4..13')",
                              pz_quote(pz_skip(line.text, PZ_BLANKS), "").text);
        pz_lines_forgive(lines, "an empty line after N");
    }
}

pz_status pz_queens_read(pz_lines *lines, pz_case_sink *sink, pz_error *error) {
    pz_line line;
    uint64_t n;
    PZ_TRY(pz_lines_next_filled(lines, &line, error));
    if (!line.text)
        return PZ_FAIL_AT(lines, 0, error, "the file is empty; expected the board's size N");
    PZ_TRY(read_size(lines, &line, &n, error));
    PZ_TRY(read_to_end(lines, error));
    return give(sink, n, BOTH, error);
}

static pz_status read_wants(const pz_value *value, uint32_t *wants, pz_error *error) {
    static const char *const words[] = {"first", "count"};
    *wants = value->count ? PZ_WANT_FIRST : BOTH;
    for (size_t i = 0; i < value->count; i++) {
        const char *word = value->terms[i].word;
        if (strcmp(word, "count") == 0) {
            *wants = BOTH;
        } else if (strcmp(word, "first") != 0) {
            pz_buffer typed = {0};
            pz_value_write(value, &typed);
            pz_error_set(error, "queens has no want=%s; expected want=first or want=count",
                         pz_quote(pz_buffer_text(&typed), "").text);
            pz_error_suggest(error, word, words, PZ_COUNT_OF(words));
            pz_buffer_free(&typed);
            return PZ_BAD_INPUT;
        }
    }
    return PZ_OK;
}

pz_status pz_queens_select(const pz_selector *selector, pz_case_sink *sink, pz_error *error) {
    for (pz_selector_key which = 0; which < PZ_KEY_COUNT; which++)
        if (which != PZ_KEY_N && which != PZ_KEY_WANT && selector->values[which].count > 0)
            return PZ_FAIL(error, PZ_BAD_INPUT, "queens has no key '%s'; expected n or want",
                           pz_key_name(which));
    const pz_value *sizes = &selector->values[PZ_KEY_N];
    if (sizes->count == 0)
        return PZ_FAIL(error, PZ_BAD_INPUT, "queens needs a size, as in 'queens n=4..13'");
    const pz_term *last = &sizes->terms[sizes->count - 1];
    if (*last->word)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "queens has no n=%s; expected numbers, as in n=8 or n=4..13", last->word);
    uint32_t wants;
    PZ_TRY(read_wants(&selector->values[PZ_KEY_WANT], &wants, error));
    PZ_TRY(validate_size(last->last, wants, error));
    for (const pz_term *term = sizes->terms; term <= last; term++)
        for (uint64_t n = term->first; n <= term->last; n++)
            PZ_TRY(give(sink, n, wants, error));
    return PZ_OK;
}

/* Reads the next filled line as whole numbers, and gives them with one space between. */
static pz_status read_numbers(pz_lines *lines, const char *expected, pz_buffer *numbers,
                              size_t *count, pz_error *error) {
    pz_line line;
    PZ_TRY(pz_lines_next_filled(lines, &line, error));
    if (!line.text)
        return PZ_FAIL_AT(lines, 0, error, "the answer ends early; expected %s", expected);
    const char *at = pz_skip(line.text, PZ_BLANKS);
    if (at != line.text)
        pz_lines_forgive(lines, "white space at the start of a line");
    for (*count = 0; *at; ++*count) {
        const size_t length = strcspn(at, PZ_BLANKS);
        const char *digits = at + (*at == '-');
        const bool padded = *digits == '0' && length > 1;
        if (pz_skip(digits, PZ_DIGITS) != at + length || digits == at + length || padded)
            return PZ_FAIL_AT(lines, pz_column_of(line.text, at), error, "found '%s'; expected %s",
                              pz_quote(at, PZ_BLANKS).text, expected);
        pz_buffer_printf(numbers, "%s%.*s", *count ? " " : "", (int)length, at);
        at = pz_skip(at + length, PZ_BLANKS);
    }
    return PZ_OK;
}

static pz_status read_two_lines(pz_lines *lines, uint32_t n, pz_buffer *first, pz_buffer *solutions,
                                pz_error *error) {
    const char *const count_line = "the number of solutions, on a line of its own";
    const bool empty_first = n == 0 || !pz_queens_solvable(n);
    size_t numbers;
    PZ_TRY(read_numbers(lines, empty_first ? count_line : "the columns of the first solution",
                        first, &numbers, error));
    if (empty_first && numbers == 1) { /* the empty line was passed over, and this is the count */
        pz_buffer_assign(solutions, pz_buffer_bytes(first));
        first->size = 0;
        return PZ_OK;
    }
    PZ_TRY(read_numbers(lines, count_line, solutions, &numbers, error));
    if (numbers > 1)
        return PZ_FAIL_AT(lines, 0, error,
                          "found %zu numbers; expected %s, after the first solution only", numbers,
                          count_line);
    return PZ_OK;
}

pz_status pz_queens_read_answer(pz_lines *lines, const pz_case *key, uint64_t position,
                                pz_given_answer *given_answer,
                                pz_language *language __attribute__((unused)), pz_error *error) {
    (void)position;
    pz_buffer first = {0}, solutions = {0};
    const pz_status status = read_two_lines(lines, key->n, &first, &solutions, error);
    if (status == PZ_OK) {
        given_answer->first = pz_buffer_detach(&first);
        given_answer->solutions = pz_buffer_detach(&solutions);
    }
    pz_buffer_free(&first);
    pz_buffer_free(&solutions);
    return status;
}
