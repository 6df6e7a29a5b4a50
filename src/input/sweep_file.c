/* A spreadsheet may save anything above the header, and any of several delimiters. So the header is
 * found first: it is the line, cut by the delimiter, that names the most of our columns. */
#include "input/sweep_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "io/csv.h"

/* A column is a selector's key, or one of these. */
enum { PUZZLE = PZ_KEY_COUNT, EXPECTED, IGNORED, UNNAMED };

enum { MOST_LINES_ABOVE = 50, MOST_NAMED_IN_NOTICE = 12 };

typedef struct {
    char delimiter;
    size_t lines_above; /* that are not empty */
    uint32_t known;     /* a bit for each of our columns; 0 if there is no header */
} layout;

struct pz_sheet {
    pz_lines *lines;
    pz_buffer *notices;
    char delimiter;
    pz_csv csv;
    uint8_t *columns; /* the meaning of each cell of the header */
    size_t width;
    uint32_t present;          /* a bit for each meaning */
    uint64_t rows, short_rows; /* that name cases; those with fewer cells than our columns need */
    bool last_is_short;
    bool told_of_rounding, told_of_stray_cell, told_of_comment;
    pz_selector selector;
    pz_buffer expected;
};

static uint8_t column_named(const char *name) {
    const pz_key key = pz_key_named(name);
    if (key != PZ_KEY_COUNT && key != PZ_KEY_ID)
        return (uint8_t)key;
    return strcasecmp(name, "puzzle") == 0     ? PUZZLE
           : strcasecmp(name, "expected") == 0 ? EXPECTED
                                               : IGNORED;
}

/* A bit for each of our columns that the row names. */
static uint32_t known_columns(const pz_csv *csv) {
    uint32_t present = 0;
    for (size_t i = 0; i < csv->count; i++)
        present |= 1U << column_named(csv->cells[i]);
    return present & ~(1U << IGNORED);
}

static void try_delimiter(const char *preview, char delimiter, layout *best) {
    pz_csv csv;
    pz_csv_open(&csv, delimiter);
    size_t above = 0, tried = 0;
    for (const char *line = preview, *end; tried < MOST_LINES_ABOVE && (end = strchr(line, '\n'));
         line = end + 1) {
        const bool numbered = line[0] == '#' && line[1] == delimiter; /* a column named # */
        if (line < end && (numbered || !pz_csv_is_comment(line))) {
            tried++;
            if (pz_csv_split(&csv, line, (size_t)(end - line)) &&
                __builtin_popcount(known_columns(&csv)) > __builtin_popcount(best->known))
                *best = (layout){delimiter, above, known_columns(&csv)};
        }
        above += line < end;
    }
    pz_csv_close(&csv);
}

/* In a file of one column every delimiter fits. A comma in it is then no delimiter: 8,0 or 4,6. */
static layout find_layout(const char *preview) {
    const char *hint = preview + (preview[0] == '"');
    layout best = {0};
    if (strncasecmp(hint, "sep=", strlen("sep=")) == 0 && !strchr("\n\"", hint[strlen("sep=")]))
        try_delimiter(preview, hint[strlen("sep=")], &best);
    for (const char *delimiter = "\t;,|"; *delimiter; delimiter++)
        if (*delimiter == ';' || strchr(preview, *delimiter))
            try_delimiter(preview, *delimiter, &best);
    return best;
}

bool pz_sheet_resembles(const char *preview) {
    return find_layout(preview).known >> PZ_KEY_N & 1;
}

/* What a heading such as "expectd" or "K (knights)" may stand for, or NULL. */
static const char *likely_column(const char *name) {
    static const char *const names[] = {"m",    "n",    "k",    "puzzle",
                                        "rows", "cols", "want", "expected"};
    enum { LETTERS = 3 }; /* any short word is near these */
    const size_t word = strcspn(name, " (:=");
    for (size_t i = 0; i < PZ_COUNT_OF(names); i++)
        if (strlen(names[i]) == word && strncasecmp(name, names[i], word) == 0)
            return names[i];
    if (strcasecmp(name, "columns") == 0)
        return "cols";
    return pz_suggest(name, names + LETTERS, PZ_COUNT_OF(names) - LETTERS);
}

static void notice_ignored(const pz_sheet *sheet) {
    size_t named = 0;
    for (size_t i = 0; i < sheet->width && named < MOST_NAMED_IN_NOTICE; i++) {
        const char *name = sheet->csv.cells[i];
        if (sheet->columns[i] != IGNORED)
            continue;
        if (named++ == 0)
            pz_buffer_printf(sheet->notices, "%s: ignored columns: ", pz_lines_name(sheet->lines));
        pz_buffer_printf(sheet->notices, "%s'%.40s'", named > 1 ? ", " : "", name);
        const char *near = likely_column(name);
        if (near)
            pz_buffer_printf(sheet->notices, " (did you mean '%s'?)", near);
    }
    pz_buffer_puts(sheet->notices, named > 0 ? "\n" : "");
}

/* Ends with the header's cells. A title is passed over, but not a table with fewer columns. */
static pz_status reach_header(pz_sheet *sheet, size_t lines_above, pz_error *error) {
    const pz_csv *csv = &sheet->csv;
    size_t n_at = SIZE_MAX; /* where the line before has a cell "n" */
    for (size_t i = 0; i <= lines_above; i++) {
        pz_line line;
        PZ_TRY(pz_lines_next_filled(sheet->lines, &line, error));
        pz_csv_split(&sheet->csv, line.text, line.length);
        if (n_at < csv->count && isdigit((uint8_t)csv->cells[n_at][0]))
            return PZ_FAIL_AT(sheet->lines, 0, error,
                              "a second header follows this row's table; give each table its own "
                              "file, or join them under one header with a puzzle column");
        for (n_at = 0; n_at < csv->count && column_named(csv->cells[n_at]) != PZ_KEY_N;)
            n_at++;
        if (n_at == csv->count || pz_csv_is_comment(line.text))
            n_at = SIZE_MAX;
    }
    return PZ_OK;
}

static pz_status read_header(pz_sheet *sheet, size_t lines_above, pz_error *error) {
    PZ_TRY(reach_header(sheet, lines_above, error));
    sheet->width = sheet->csv.count;
    sheet->columns = pz_allocate(sheet->width, sizeof *sheet->columns);
    for (size_t i = 0; i < sheet->width; i++) {
        const char *name = sheet->csv.cells[i];
        const uint8_t column = sheet->columns[i] = *name ? column_named(name) : UNNAMED;
        if (column < IGNORED && (sheet->present >> column & 1))
            return PZ_FAIL_AT(
                sheet->lines, 0, error,
                "the column '%s' repeats an earlier one; remove or rename one of them", name);
        sheet->present |= 1U << column;
    }
    if (!pz_sheet_has(sheet, PZ_KEY_N))
        return PZ_FAIL_AT(
            sheet->lines, 0, error,
            "the header has no column named n or cols; give that name to the board's width");
    notice_ignored(sheet);
    return PZ_OK;
}

pz_status pz_sheet_open(pz_lines *lines, pz_buffer *notices, pz_sheet **sheet, pz_error *error) {
    const char *preview;
    *sheet = NULL;
    PZ_TRY(pz_lines_preview(lines, &preview, error));
    const layout found = find_layout(preview);
    if (found.known == 0)
        return PZ_FAIL_AT(lines, 0, error,
                          "no header; a sweep file starts with a row of column names, from puzzle, "
                          "m, n, k, want and expected");
    *sheet = pz_allocate(1, sizeof **sheet);
    **sheet = (pz_sheet){.lines = lines, .notices = notices, .delimiter = found.delimiter};
    pz_csv_open(&(*sheet)->csv, found.delimiter);
    return read_header(*sheet, found.lines_above, error);
}

void pz_sheet_close(pz_sheet *sheet) {
    if (!sheet)
        return;
    pz_csv_close(&sheet->csv);
    pz_selector_free(&sheet->selector);
    pz_buffer_free(&sheet->expected);
    free(sheet->columns);
    free(sheet);
}

bool pz_sheet_has(const pz_sheet *sheet, pz_key key) {
    return sheet->present >> key & 1;
}

/* Takes off a trailing comment, and the guards that keep a cell text: '4-13 and ="4-13". NA is how
 * R writes an empty cell. */
static const char *bare_cell(char *cell) {
    if (strcmp(cell, "NA") == 0)
        return "";
    char *comment = strstr(cell, " #");
    size_t length = comment ? (size_t)(comment - cell) : strlen(cell);
    while (length > 0 && cell[length - 1] == ' ')
        length--;
    const bool formula = length >= 3 && cell[0] == '=' && cell[1] == '"' && cell[length - 1] == '"';
    cell[length - formula] = '\0';
    return cell + (formula ? 2 : cell[0] == '\'');
}

/* Adds a notice about this row, unless one of its kind has been `told`. */
static void notice_once(const pz_sheet *sheet, bool *told, const char *cell, const char *remark) {
    pz_error notice;
    if (*told)
        return;
    pz_lines_error(sheet->lines, 0, &notice, "'%.60s' %s", cell, remark);
    pz_buffer_printf(sheet->notices, "%s\n", notice.message);
    *told = true;
}

/* Spreadsheets save with semicolons where the comma is the decimal mark. A tab tells nothing. */
static const char *decimal_marks(const pz_sheet *sheet) {
    return sheet->delimiter == ',' ? "." : sheet->delimiter == ';' ? "," : ".,";
}

static pz_status take_expected(pz_sheet *sheet, const char *cell, pz_error *error) {
    if (pz_count_parse(&sheet->expected, cell, decimal_marks(sheet), error) != PZ_OK)
        return PZ_FAIL_AT(sheet->lines, 0, error, "expected=%.60s: %s", cell, error->message);
    const char *count = pz_buffer_text(&sheet->expected);
    const size_t length = sheet->expected.size;
    if (length > PZ_SPREADSHEET_DIGITS + 1 &&
        strspn(count + PZ_SPREADSHEET_DIGITS, "0") == length - PZ_SPREADSHEET_DIGITS)
        notice_once(sheet, &sheet->told_of_rounding, cell,
                    "may have been rounded: a spreadsheet keeps 15 digits of a number, unless its "
                    "column is formatted as text");
    return PZ_OK;
}

static pz_status take_cell(pz_sheet *sheet, uint8_t column, const char *cell, pz_sheet_row *row,
                           pz_error *error) {
    if (column_named(cell) == column)
        return PZ_FAIL_AT(sheet->lines, 0, error,
                          "a second header; remove it, or give each table its own file");
    row->selector = &sheet->selector;
    if (column == PUZZLE) {
        row->puzzle = cell;
    } else if (column == EXPECTED) {
        PZ_TRY(take_expected(sheet, cell, error));
        row->expected = pz_buffer_text(&sheet->expected);
    } else if (pz_selector_set(&sheet->selector, (pz_key)column, cell, error) != PZ_OK) {
        return PZ_FAIL_AT(sheet->lines, 0, error, "%s", error->message);
    }
    return PZ_OK;
}

static bool is_comment_row(const pz_csv *csv) {
    for (size_t i = 0; i < csv->count; i++)
        if (*csv->cells[i])
            return pz_csv_is_comment(csv->cells[i]);
    return false;
}

/* A row that is labelled "#1" looks just like one that was commented out. */
static void notice_comment(pz_sheet *sheet) {
    const pz_csv *csv = &sheet->csv;
    const char *comment = NULL;
    for (size_t i = 0; i < csv->count && i < sheet->width; i++) {
        if (comment && sheet->columns[i] < IGNORED && isdigit((uint8_t)csv->cells[i][0]))
            notice_once(sheet, &sheet->told_of_comment, comment,
                        "starts with #, so this row and any other such are skipped as comments");
        if (!comment && *csv->cells[i])
            comment = csv->cells[i];
    }
}

/* Under "n;k", a row "5,2" that was added by hand would be read as a list of two sizes. */
static bool has_other_delimiter(const pz_sheet *sheet) {
    if (sheet->csv.count != 1 || sheet->width == 1 || strchr(",\t", sheet->delimiter))
        return false;
    return sheet->columns[0] < IGNORED && strchr(sheet->csv.cells[0], ',');
}

/* The line reader trims a header's trailing tabs, so only other delimiters show its true width. */
static pz_status take_cells(pz_sheet *sheet, pz_sheet_row *row, pz_error *error) {
    if (has_other_delimiter(sheet))
        return PZ_FAIL_AT(sheet->lines, 0, error,
                          "ambiguous: the header's cells are separated by '%c', but this row has "
                          "only commas; use '%c' between cells, and after a list",
                          sheet->delimiter, sheet->delimiter);
    for (size_t i = 0; i < sheet->csv.count; i++) {
        const char *cell = bare_cell(sheet->csv.cells[i]);
        if (i >= sheet->width && pz_csv_is_comment(cell))
            break;
        if (i >= sheet->width && *cell && sheet->delimiter != '\t')
            return PZ_FAIL_AT(sheet->lines, 0, error,
                              "more cells than the header's %zu; put a cell that holds '%c' in "
                              "quotes, as in \"4,6,8\"",
                              sheet->width, sheet->delimiter);
        const uint8_t column = i < sheet->width ? sheet->columns[i] : UNNAMED;
        if (*cell && column == UNNAMED)
            notice_once(sheet, &sheet->told_of_stray_cell, cell,
                        "is ignored, like any other cell under no heading");
        else if (*cell && column != IGNORED)
            PZ_TRY(take_cell(sheet, column, cell, row, error));
    }
    return PZ_OK;
}

/* The line reader trims trailing tabs, so only other delimiters show that cells are missing. */
static void note_length(pz_sheet *sheet) {
    sheet->last_is_short = false;
    for (size_t i = sheet->csv.count; i < sheet->width && sheet->delimiter != '\t'; i++)
        sheet->last_is_short |= sheet->columns[i] < IGNORED;
    sheet->short_rows += sheet->last_is_short;
    sheet->rows++;
}

static void notice_cut(const pz_sheet *sheet) {
    if (sheet->last_is_short && sheet->short_rows == 1 && sheet->rows > 1)
        pz_buffer_printf(sheet->notices,
                         "%s: only the last row lacks cells, which are read as empty; is the file "
                         "cut short?\n",
                         pz_lines_name(sheet->lines));
}

pz_status pz_sheet_next(pz_sheet *sheet, pz_sheet_row *row, pz_error *error) {
    *row = (pz_sheet_row){.puzzle = sheet->present >> PUZZLE & 1 ? "" : NULL};
    pz_selector_free(&sheet->selector);
    do {
        PZ_TRY(pz_csv_next(&sheet->csv, sheet->lines, error));
        if (is_comment_row(&sheet->csv))
            notice_comment(sheet);
        else
            PZ_TRY(take_cells(sheet, row, error));
    } while (!row->selector && sheet->csv.count > 0);
    if (row->selector)
        note_length(sheet);
    else
        notice_cut(sheet);
    return PZ_OK;
}
