/* Each puzzle writes a single case. This file does what is the same for all of them: which values a
 * format needs, how large the answer will be, and how its cases are put together. */
#include "answer/answer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "answer/input_writer.h"
#include "answer/svg_layout.h"
#include "base/memory.h"
#include "base/quantity.h"

const char *const pz_answer_format_names[] = {"judge", "count", "distinct", "board", "svg",
                                              "input", "table", "csv",      "json",  NULL};
const char *const pz_language_names[] = {"en", "az", NULL};

/* What is needed. */

static uint32_t needs(const pz_record *record, pz_answer_format format) {
    const uint32_t judged = record->key.puzzle->judge_wants;
    switch (format) {
    case PZ_FORMAT_INPUT:
        return 0;
    case PZ_FORMAT_COUNT:
        return judged & PZ_WANT_COUNT ? PZ_WANT_COUNT : PZ_WANT_FIRST;
    case PZ_FORMAT_DISTINCT:
        return record->key.puzzle->distinct_wants;
    case PZ_FORMAT_BOARD:
    case PZ_FORMAT_SVG:
        return judged & PZ_WANT_FIRST ? PZ_WANT_FIRST : PZ_WANT_COUNT;
    default: /* a list is streamed, so its count is enough */
        if (pz_format_is_rows(format) && (record->wants & PZ_WANT_DISTINCT))
            return record->key.puzzle->distinct_wants;
        return record->wants == PZ_WANT_FIRST ? PZ_WANT_FIRST : judged;
    }
}

static pz_status validate_format(const pz_case *key, pz_answer_format format, pz_error *error) {
    if (format == PZ_FORMAT_DISTINCT && !key->puzzle->distinct_wants)
        return PZ_FAIL(error, PZ_BAD_INPUT, "--format distinct: a %s has no count up to symmetry",
                       key->puzzle->name);
    if (key->k == PZ_ANY_K && (format == PZ_FORMAT_BOARD || format == PZ_FORMAT_SVG))
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "k=any has a count but no boards to draw; k=all has those of each K");
    return PZ_OK;
}

/* A list that could not be shown even if it were empty is refused before it is counted. */
static pz_status validate_list(const pz_case *key, pz_error *error) {
    const pz_record empty = {.key = *key, .result.solutions = (char[]){"0"}};
    double boards, bytes;
    return key->puzzle->listing->measure(&empty, &(pz_output_options){0}, &boards, &bytes, error);
}

pz_status pz_want_for_format(pz_records *records, pz_answer_format format, pz_error *error) {
    const bool one_header = format == PZ_FORMAT_CSV || format == PZ_FORMAT_JSON;
    for (size_t i = 0; i < records->count; i++) {
        pz_record *record = &records->items[i];
        const pz_puzzle *puzzle = record->key.puzzle;
        const pz_puzzle *first = records->items[0].key.puzzle;
        if (one_header && puzzle != first)
            return PZ_FAIL(error, PZ_BAD_INPUT,
                           "--format %s holds one table, but these cases are of both %s and %s, "
                           "whose columns differ; use --format table, or a selector for each",
                           pz_answer_format_names[format], first->name, puzzle->name);
        PZ_TRY(validate_format(&record->key, format, error));
        const uint32_t wants = needs(record, format);
        pz_error limit; /* its advice, after a semicolon, is about what to sweep */
        if ((wants & ~record->wants) && puzzle->validate(&record->key, wants, &limit) != PZ_OK)
            return PZ_FAIL(
                error, PZ_BAD_INPUT, "%.*s, so --format %s cannot show it; choose another format",
                (int)strcspn(limit.message, ";"), limit.message, pz_answer_format_names[format]);
        if (pz_shows_list(&record->key, format, PZ_STYLE_PLAIN))
            PZ_TRY(validate_list(&record->key, error));
        record->wants = wants;
    }
    return PZ_OK;
}

/* How large it is. */

/* A canvas that only counts the bytes of its pictures. */
typedef struct {
    pz_canvas canvas;
    size_t bytes;
} counting_canvas;

static pz_status count_picture_bytes(pz_canvas *canvas, const char *caption, uint32_t width,
                                     uint32_t height, const char *elements, pz_error *error) {
    (void)width, (void)height, (void)error;
    ((counting_canvas *)canvas)->bytes += strlen(caption) + strlen(elements);
    return PZ_OK;
}

/* The pictures of one list are all about the size of its first. */
static pz_status measure_first_picture(const pz_answer *answer, const pz_record *record,
                                       double *bytes, pz_error *error) {
    const pz_puzzle *puzzle = record->key.puzzle;
    counting_canvas counter = {.canvas = {count_picture_bytes}};
    pz_output_options page = answer->page;
    page.offset = 0;
    page.limit = 1;
    char *drawing = NULL;
    size_t drawn = 0;
    page.out = pz_or_exit(open_memstream(&drawing, &drawn));
    const pz_status status = answer->format == PZ_FORMAT_SVG
                                 ? puzzle->draw_svg(record, &page, &counter.canvas, error)
                                 : puzzle->draw(record, &page, error);
    fclose(page.out);
    free(drawing);
    *bytes = (double)(counter.bytes + drawn);
    return status;
}

static pz_status measure_list(const pz_answer *answer, const pz_record *record,
                              pz_answer_size *extent, pz_error *error) {
    double boards, bytes;
    PZ_TRY(record->key.puzzle->listing->measure(record, &answer->page, &boards, &bytes, error));
    if (answer->format != PZ_FORMAT_JUDGE && boards > 0) {
        PZ_TRY(measure_first_picture(answer, record, &bytes, error));
        bytes *= boards;
    }
    extent->boards += boards;
    extent->bytes += bytes;
    return PZ_OK;
}

pz_status pz_answer_measure(const pz_answer *answer, pz_answer_size *extent, pz_error *error) {
    for (size_t i = 0; i < answer->count; i++)
        if (pz_shows_list(&answer->records[i].key, answer->format, answer->page.style))
            PZ_TRY(measure_list(answer, &answer->records[i], extent, error));
    return PZ_OK;
}

static pz_status check_size(double bytes, const char *qualifier, uint64_t max_size,
                            pz_error *error) {
    if (bytes <= (double)max_size)
        return PZ_OK;
    return PZ_FAIL(
        error, PZ_BAD_INPUT,
        "the boards would take %s%s, more than the --max-size of %s; use --format count for "
        "their number, query or solve with --limit for some of them, or raise --max-size",
        qualifier, pz_format_size(bytes).text, pz_format_size((double)max_size).text);
}

pz_status pz_answer_size_check(const pz_answer_size *extent, uint64_t max_size, pz_error *error) {
    return check_size(extent->bytes, "", max_size, error);
}

/* Each list is measured as if the bound were its count. A longer list is no smaller, and has no
 * fewer offsets that are out of reach. */
pz_status pz_answer_check_min_size(const pz_answer *answer, uint64_t max_size, pz_error *error) {
    const double rounding_margin = 1 - 1e-9;
    pz_answer_size size = {0};
    for (size_t i = 0; i < answer->count; i++) {
        const pz_case *key = &answer->records[i].key;
        if (!pz_shows_list(key, answer->format, answer->page.style) ||
            answer->records[i].result.solutions)
            continue;
        char count[32];
        snprintf(count, sizeof count, "%.0f",
                 fmin(key->puzzle->listing->min_boards(key), 1e30) * rounding_margin);
        PZ_TRY(measure_list(answer, &(pz_record){.key = *key, .result.solutions = count}, &size,
                            error));
        PZ_TRY(check_size(size.bytes, "at least ", max_size, error));
    }
    return PZ_OK;
}

/* Writing it. */

static pz_status write_text(const pz_answer *answer, FILE *out, pz_error *error) {
    pz_output_options page = answer->page;
    page.out = out;
    for (size_t i = 0; i < answer->count && !ferror_unlocked(out); i++) {
        const pz_record *record = &answer->records[i];
        const pz_puzzle *puzzle = record->key.puzzle;
        page.position = i + 1;
        if (answer->format == PZ_FORMAT_JUDGE) {
            PZ_TRY(puzzle->write_answer(record, &page, error));
        } else if (answer->format == PZ_FORMAT_COUNT && puzzle->write_count) {
            puzzle->write_count(record, out);
        } else if (answer->format == PZ_FORMAT_COUNT) {
            fprintf(out, "%s\n", record->result.solutions);
        } else if (answer->format == PZ_FORMAT_DISTINCT) {
            fprintf(out, "%s\n", record->result.distinct);
        } else {
            if (i > 0)
                fputc('\n', out);
            PZ_TRY(puzzle->draw(record, &page, error));
        }
    }
    return PZ_OK;
}

static pz_status write_svg(const pz_answer *answer, FILE *out, pz_error *error) {
    pz_output_options page = answer->page;
    PZ_CLEANUP(pz_svg_layout_close) pz_svg_layout layout = {0};
    PZ_TRY(pz_svg_layout_open(&layout, error));
    page.out = layout.body;
    for (size_t i = 0; i < answer->count; i++) {
        const pz_record *record = &answer->records[i];
        page.position = i + 1;
        PZ_TRY(record->key.puzzle->draw_svg(record, &page, &layout.canvas, error));
    }
    return pz_svg_layout_write(&layout, out, error);
}

static pz_table_format table_format(pz_answer_format format) {
    if (format == PZ_FORMAT_TABLE)
        return PZ_TABLE_ALIGNED;
    return format == PZ_FORMAT_CSV ? PZ_TABLE_CSV : PZ_TABLE_JSON;
}

/* Whether its rows need two more columns, for a count that is wanted apart from the others. */
static bool adds_distinct(const pz_answer *answer, const pz_puzzle *puzzle) {
    for (size_t i = 0; i < answer->count; i++)
        if (answer->records[i].key.puzzle == puzzle &&
            (answer->records[i].wants & PZ_WANT_DISTINCT))
            return true;
    return false;
}

static pz_status write_table(const pz_answer *answer, const pz_puzzle *puzzle, FILE *out,
                             pz_error *error) {
    PZ_AUTO_PTR(pz_table) table = NULL;
    PZ_AUTO(pz_buffer) scratch = {0};
    const char *names[PZ_MAX_COLUMNS + 2];
    size_t columns = 0;
    for (; puzzle->columns[columns]; columns++)
        names[columns] = puzzle->columns[columns];
    names[columns] = "distinct_solutions";
    names[columns + 1] = "distinct_exact";
    PZ_TRY(pz_table_open(out, table_format(answer->format), names,
                         columns + (adds_distinct(answer, puzzle) ? 2 : 0), true, &table, error));
    for (size_t i = 0; i < answer->count && !ferror_unlocked(out); i++) {
        if (answer->records[i].key.puzzle != puzzle)
            continue;
        pz_cell cells[PZ_MAX_COLUMNS + 2] = {0};
        scratch.size = 0;
        puzzle->row(&answer->records[i], cells, &scratch);
        cells[columns] = pz_count_cell(answer->records[i].result.distinct);
        cells[columns + 1] = pz_cell_text(answer->records[i].result.distinct);
        PZ_TRY(pz_table_add(table, cells, error));
    }
    return pz_table_finish(table, error);
}

/* One for each puzzle, in the order in which they first appear. */
static pz_status write_tables(const pz_answer *answer, FILE *out, pz_error *error) {
    uint32_t written = 0;
    for (size_t i = 0; i < answer->count; i++) {
        const pz_puzzle *puzzle = answer->records[i].key.puzzle;
        if (written >> puzzle->number & 1)
            continue;
        if (written)
            fputc('\n', out);
        written |= 1U << puzzle->number;
        PZ_TRY(write_table(answer, puzzle, out, error));
    }
    return PZ_OK;
}

pz_status pz_answer_write(const pz_answer *answer, FILE *out, pz_error *error) {
    if (answer->format == PZ_FORMAT_INPUT)
        return pz_write_input(answer->records, answer->count, out, error);
    if (pz_format_is_rows(answer->format))
        return write_tables(answer, out, error);
    return answer->format == PZ_FORMAT_SVG ? write_svg(answer, out, error)
                                           : write_text(answer, out, error);
}
