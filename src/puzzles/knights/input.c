/* The judge's input: one case a line, as `3 3 5` or as `M =3, N =3, K =5` in any order. A caption
 * such as `Input:` may come before a case, and a file of one case may spread its values over
 * several lines. */
#include <ctype.h>
#include <string.h>

#include "puzzles/knights/knights.h"
#include "puzzles/scan.h"

enum { FIELDS = 3 };

#define SEPARATORS PZ_BLANKS ",;"

static const char LABELS[] = "MNK";
static const char EXPECTED[] = "expected M N K on one line, as in '3 3 5' or 'M=3, N=3, K=5'";

typedef struct {
    pz_lines *lines;
    const char *text, *at;
    uint64_t values[FIELDS];
    bool given[FIELDS];
    size_t count, labelled;
} parser;

static size_t column_of(const parser *line) {
    return pz_column_of(line->text, line->at);
}

static pz_quotation word_at(const char *at) {
    return pz_quote(at, SEPARATORS);
}

static bool ends_word(const char *at) {
    return !*at || strchr(SEPARATORS, *at);
}

/* The field of a label such as `m =` at `*at`, which moves past it; or FIELDS. */
static size_t take_label(const char **at) {
    const char *label = **at ? strchr(LABELS, toupper((unsigned char)**at)) : NULL;
    if (!label)
        return FIELDS;
    const char *sign = pz_skip(*at + 1, PZ_BLANKS);
    if (*sign != '=' && *sign != ':')
        return FIELDS;
    *at = pz_skip(sign + 1, PZ_BLANKS);
    return (size_t)(label - LABELS);
}

/* Whether the number from `start` to `end` may go on after a comma, as in "1,000 3". In "3,100,2"
 * commas are all that separates the values. */
static bool may_be_grouped(const parser *line, const char *start, const char *end) {
    return end - start <= 3 && *end == ',' && strspn(end + 1, PZ_DIGITS) == 3 &&
           strpbrk(pz_skip(line->text, PZ_BLANKS), PZ_BLANKS ";");
}

static pz_status take_number(parser *line, size_t field, pz_error *error) {
    const char name[] = {LABELS[field], '\0'}, *start = line->at;
    uint64_t value;
    const char *end = pz_scan_number(start, &value), *after = end;
    if (pz_is_negative(start))
        return PZ_FAIL_AT(line->lines, column_of(line), error, "%s is %s; it cannot be negative",
                          name, word_at(start).text);
    if (ends_word(start))
        return PZ_FAIL_AT(line->lines, column_of(line), error, "%s has no value; %s", name,
                          EXPECTED);
    if (end == start || (!ends_word(end) && take_label(&after) == FIELDS))
        return PZ_FAIL_AT(line->lines, column_of(line), error, "found '%s' for %s; %s",
                          word_at(start).text, name, EXPECTED);
    if (may_be_grouped(line, start, end))
        return PZ_FAIL_AT(line->lines, column_of(line), error,
                          "found '%.*s' for %s; expected no separators within a number, and a "
                          "space after a comma between two",
                          (int)(end + strlen(",000") - start), start, name);
    if (value > INT64_MAX)
        return PZ_FAIL_AT(line->lines, column_of(line), error, "%s is %s, which is far too large",
                          name, word_at(start).text);
    if (LABELS[field] != 'K' && pz_knights_validate_side(name, value, error) != PZ_OK)
        return PZ_PAST_LIMIT_AT(line->lines, column_of(line), error, "%s", error->message);
    line->values[field] = value;
    line->at = end;
    return PZ_OK;
}

static pz_status take_field(parser *line, pz_error *error) {
    const size_t column = column_of(line);
    if (line->count == FIELDS)
        return PZ_FAIL_AT(line->lines, column, error,
                          "found '%s' after M, N and K; expected one case a line, with no "
                          "separators within a number",
                          word_at(line->at).text);
    size_t field = take_label(&line->at);
    const bool labelled = field < FIELDS, number = isdigit((unsigned char)*line->at);
    if (labelled ? line->labelled < line->count : line->labelled > 0 && number)
        return PZ_FAIL_AT(line->lines, column, error,
                          "only some values have labels; label all of M, N and K, or none");
    if (!labelled && line->labelled > 0)
        return PZ_FAIL_AT(line->lines, column, error,
                          "found '%s'; expected M=, N= or K=", word_at(line->at).text);
    if (!labelled)
        field = line->count;
    if (line->given[field])
        return PZ_FAIL_AT(line->lines, column, error, "%c is given twice; %s", LABELS[field],
                          EXPECTED);
    line->given[field] = true;
    line->count++;
    line->labelled += labelled;
    return take_number(line, field, error);
}

/* The two layouts that the puzzle's statement shows. */
static bool has_standard_layout(const parser *line) {
    char plain[96], labelled[96];
    const unsigned long long m = line->values[0], n = line->values[1], k = line->values[2];
    snprintf(plain, sizeof plain, "%llu %llu %llu", m, n, k);
    snprintf(labelled, sizeof labelled, "M =%llu, N =%llu, K =%llu", m, n, k);
    return strcmp(line->text, plain) == 0 || strcmp(line->text, labelled) == 0;
}

/* Skips words that end in a colon or come before M=, N= or K=. Looks no further than the line. */
static const char *skip_caption(const char *text) {
    if (!isalpha((unsigned char)*text) && (unsigned char)*text < 0x80)
        return text;
    for (const char *at = text; *at && *at != '\n' && *at != '='; at++) {
        const char *label = at;
        if ((at == text || pz_is_blank(at[-1])) && take_label(&label) < FIELDS)
            return at;
        if (*at == ':')
            return pz_skip(at + 1, PZ_BLANKS);
    }
    return text;
}

typedef struct {
    size_t labels, numbers, words; /* the numbers are among the words */
} word_counts;

/* Counts up to the end of the line, or of the text if `separators` has the line end. */
static word_counts count_words(const char *at, const char *separators) {
    word_counts counts = {0};
    for (; *at && *at != '\n'; at = pz_skip(at, separators)) {
        if (take_label(&at) < FIELDS) {
            counts.labels++;
            at = pz_skip(at, "-." PZ_DIGITS);
            continue;
        }
        counts.numbers += isdigit((unsigned char)at[*at == '-']) != 0;
        counts.words++;
        at += strcspn(at, SEPARATORS "\n");
    }
    return counts;
}

static const char *first_value(const char *preview) {
    return pz_skip(skip_caption(pz_skip(preview, PZ_BLANKS "\n")), PZ_BLANKS "\n");
}

/* Only such a file may break its case over lines, as scanf allows. In any other, a line with a
 * value missing would silently take one from the next case. */
static bool has_three_values(const char *preview) {
    const word_counts all = count_words(first_value(preview), SEPARATORS "\n");
    return all.numbers == all.words && all.labels + all.numbers == FIELDS;
}

int32_t pz_knights_detect(const char *preview) {
    const char *start = pz_skip(preview, PZ_BLANKS "\n"), *values = first_value(preview);
    const word_counts first = count_words(values, SEPARATORS);
    if (first.labels >= 2)
        return 2;
    if ((first.numbers == FIELDS && first.words == FIELDS) || has_three_values(preview))
        return values == start ? 2 : 1; /* prose may have a caption and three numbers */
    const word_counts line = count_words(start, SEPARATORS);
    return line.labels == 1 || (line.numbers >= 2 && line.words <= FIELDS + 1);
}

static pz_status next_filled_line(pz_lines *lines, pz_line *line, pz_error *error) {
    for (;;) {
        PZ_TRY(pz_lines_next(lines, line, error));
        if (!line->text || line->length > 0)
            return PZ_OK;
        pz_lines_forgive(lines, "an extra empty line");
    }
}

static pz_status take_fields(parser *line, pz_error *error) {
    for (; *line->at; line->at = pz_skip(line->at, SEPARATORS))
        PZ_TRY(take_field(line, error));
    if (!has_standard_layout(line))
        pz_lines_forgive(line->lines,
                         "a case that is not laid out as '3 3 5' or 'M =3, N =3, K =5'");
    return PZ_OK;
}

static pz_status read_case(pz_lines *lines, const char *text, bool may_span, pz_case *key,
                           pz_error *error) {
    parser line = {lines, text, skip_caption(pz_skip(text, PZ_BLANKS)), .count = 0};
    PZ_TRY(take_fields(&line, error));
    while (line.count == 0 || (may_span && line.count < FIELDS)) {
        pz_line next;
        PZ_TRY(next_filled_line(lines, &next, error));
        if (!next.text)
            return PZ_FAIL_AT(lines, 0, error, "the file ends within a case; %s", EXPECTED);
        line.text = next.text;
        line.at = pz_skip(next.text, PZ_BLANKS);
        PZ_TRY(take_fields(&line, error));
    }
    for (size_t field = 0; field < FIELDS; field++)
        if (!line.given[field])
            return PZ_FAIL_AT(lines, column_of(&line), error, "%c is missing; %s", LABELS[field],
                              EXPECTED);
    *key = (pz_case){&pz_knights_puzzle, (uint32_t)line.values[0], (uint32_t)line.values[1],
                     .k = line.values[2]};
    if (pz_knights_puzzle.validate(key, PZ_KNIGHTS_DEFAULT_WANTS, error) != PZ_OK)
        return PZ_PAST_LIMIT_AT(lines, 0, error, "%s", error->message);
    return PZ_OK;
}

pz_status pz_knights_read(pz_lines *lines, pz_case_sink *sink, pz_error *error) {
    const char *preview;
    PZ_TRY(pz_lines_preview(lines, &preview, error));
    const bool may_span = has_three_values(preview);
    pz_line line;
    PZ_TRY(next_filled_line(lines, &line, error));
    if (!line.text)
        return PZ_FAIL_AT(lines, 0, error, "the file is empty; %s", EXPECTED);
    while (line.text) {
        pz_case key;
        PZ_TRY(read_case(lines, line.text, may_span, &key, error));
        PZ_TRY(sink->take(sink, &key, PZ_KNIGHTS_DEFAULT_WANTS, error));
        PZ_TRY(next_filled_line(lines, &line, error));
    }
    return PZ_OK;
}
