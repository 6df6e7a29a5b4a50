/* Input detection. A file with a sweep's header is a sweep; the puzzles' detectors try any other.
 */
#include "input/input.h"

#include <stdio.h>
#include <string.h>

#include "base/quantity.h"
#include "input/sweep_file.h"
#include "package/naming.h"

static pz_status select_cases(const pz_puzzle *puzzle, const pz_selector *selector,
                              pz_case_sink *sink, pz_error *error) {
    if (!puzzle->select)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "%s cases cannot be swept: they come from judge files, such as 'puzzledb "
                       "generate %s' writes",
                       puzzle->name, puzzle->name);
    return puzzle->select(selector, sink, error);
}

pz_status pz_select_cases(const pz_selector *selector, pz_case_sink *sink, pz_error *error) {
    const pz_puzzle *puzzle;
    PZ_TRY(pz_puzzle_named(selector->puzzle, &puzzle, error));
    return select_cases(puzzle, selector, sink, error);
}

/* Passes on the case of a row that has an expected count. */
typedef struct {
    pz_case_sink sink;
    pz_case_sink *next;
    bool taken;
} expecting_sink;

static pz_status take_expected(pz_case_sink *sink, const pz_case *key, uint32_t wants,
                               pz_error *error) {
    expecting_sink *expecting = (expecting_sink *)sink;
    if (expecting->taken)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "an expected count is for one case, but this row names several; give each "
                       "its own row, or empty the cell");
    if (wants == PZ_WANT_FIRST)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "an expected count cannot be compared with want=first; empty one of them");
    expecting->taken = true;
    return expecting->next->take(expecting->next, key, wants, error);
}

static pz_status find_row_puzzle(const pz_reading *reading, const pz_sweep_file *sweep_file,
                                 const char *cell, const pz_puzzle **puzzle, pz_error *error) {
    *puzzle = reading->puzzle;
    if (cell && *cell)
        PZ_TRY(pz_puzzle_named(cell, puzzle, error));
    if (reading->puzzle && *puzzle != reading->puzzle)
        return PZ_FAIL(error, PZ_BAD_INPUT, "the row is for %s, but --puzzle says %s",
                       (*puzzle)->name, reading->puzzle->name);
    if (*puzzle)
        return PZ_OK;
    if (cell)
        return PZ_FAIL(error, PZ_BAD_INPUT, "the puzzle cell is empty; expected queens or knights");
    const bool knights =
        pz_sweep_file_has(sweep_file, PZ_KEY_M) || pz_sweep_file_has(sweep_file, PZ_KEY_K);
    return pz_puzzle_named(knights ? "knights" : "queens", puzzle, error);
}

static pz_status take_row(pz_reading *reading, const pz_sweep_file *sweep_file,
                          const pz_sweep_file_row *row, pz_error *error) {
    const pz_puzzle *puzzle;
    PZ_TRY(find_row_puzzle(reading, sweep_file, row->puzzle, &puzzle, error));
    pz_selector selector = *row->selector;
    snprintf(selector.puzzle, sizeof selector.puzzle, "%s", puzzle->name);
    expecting_sink expecting = {.sink = {take_expected}, .next = reading->sink};
    reading->expected = row->expected;
    const pz_status status =
        select_cases(puzzle, &selector, row->expected ? &expecting.sink : reading->sink, error);
    reading->expected = NULL;
    return status;
}

static pz_status take_rows(pz_reading *reading, pz_sweep_file *sweep_file, pz_lines *lines,
                           pz_error *error) {
    pz_sweep_file_row row;
    PZ_TRY(pz_sweep_file_next(sweep_file, &row, error));
    if (!row.selector)
        return PZ_FAIL_AT(lines, 0, error, "the sweep has a header but no rows");
    while (row.selector) {
        const pz_status status = take_row(reading, sweep_file, &row, error);
        if (status == PZ_BAD_INPUT)
            return PZ_FAIL_AT(lines, 0, error, "%s", error->message);
        PZ_TRY(status);
        PZ_TRY(pz_sweep_file_next(sweep_file, &row, error));
    }
    return PZ_OK;
}

static pz_status read_sweep(pz_reading *reading, pz_lines *lines, pz_error *error) {
    pz_sweep_file *sweep_file;
    pz_status status = pz_sweep_file_open(lines, &reading->notices, &sweep_file, error);
    if (status == PZ_OK)
        status = take_rows(reading, sweep_file, lines, error);
    pz_sweep_file_close(sweep_file);
    return status;
}

static pz_status refuse_unknown(pz_lines *lines, pz_error *error) {
    pz_line line;
    PZ_TRY(pz_lines_next_filled(lines, &line, error));
    return PZ_FAIL_AT(lines, 0, error,
                      "found '%.40s'; expected a judge's input (tour boards, one N for queens, or "
                      "M N K for knights) or the header of a CSV sweep",
                      line.text);
}

static bool is_named_like_sweep(const char *name) {
    return pz_name_ends_with(name, ".csv") || pz_name_ends_with(name, ".tsv");
}

pz_status pz_read_input(pz_reading *reading, pz_lines *lines, pz_error *error) {
    const char *name = pz_lines_name(lines), *preview;
    pz_lines_limit(lines);
    PZ_TRY(pz_lines_preview(lines, &preview, error));
    if (!*preview)
        return PZ_FAIL(error, PZ_BAD_INPUT, "%s: the file is empty; expected a test or a sweep",
                       name);
    reading->is_sweep =
        pz_sweep_file_detect(preview) || (!reading->puzzle && is_named_like_sweep(name));
    if (reading->is_sweep)
        return read_sweep(reading, lines, error);
    if (!reading->puzzle)
        reading->puzzle = pz_puzzle_detect(preview);
    if (!reading->puzzle)
        return refuse_unknown(lines, error);
    return reading->puzzle->read(lines, reading->sink, error);
}

bool pz_is_surely_input(const char *name, const char *preview) {
    if (is_named_like_sweep(name))
        return pz_sweep_file_detect(preview);
    const pz_puzzle *puzzle = pz_puzzle_detect(preview);
    return puzzle && puzzle->detect(preview) > 1;
}

pz_status pz_read_answers_end(pz_lines *lines, uint64_t count, pz_error *error) {
    pz_line line;
    PZ_TRY(pz_lines_next_filled(lines, &line, error));
    if (line.text)
        return PZ_FAIL_AT(lines, 0, error,
                          "found '%.40s' after the last answer; expected the end of the file, as "
                          "the input has %s",
                          line.text, pz_format_amount(count, "case").text);
    return PZ_OK;
}
