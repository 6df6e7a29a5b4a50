/* Reading and writing the judge's answer: the first solution, then the number of solutions. */
#include <inttypes.h>
#include <string.h>

#include "puzzles/queens/queens.h"
#include "puzzles/scan.h"

/* Reads the next non-empty line as whole numbers, and gives them with one space between. */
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
    if (empty_first && numbers == 1) { /* the empty line was skipped, and this is the count */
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

pz_status pz_queens_known_first(const pz_record *record, pz_queens_solution *first,
                                pz_error *error) {
    const uint32_t n = record->key.n;
    if (n > PZ_QUEENS_MOST_FOR_FIRST || !record->result.first ||
        pz_queens_solution_from_text(n, record->result.first, first, error) != PZ_OK)
        return PZ_FAIL(
            error, PZ_FAILED,
            "the first solution of queens n=%" PRIu32 " is damaged; run 'puzzledb verify'", n);
    return PZ_OK;
}

pz_status pz_queens_write_answer(const pz_record *record, const pz_output_options *options,
                                 pz_error *error) {
    if (record->wants & PZ_WANT_FIRST) {
        pz_queens_solution first;
        PZ_TRY(pz_queens_known_first(record, &first, error));
        fprintf(options->out, "%s\n", record->result.first);
    }
    if (record->wants & PZ_WANT_COUNT)
        fprintf(options->out, "%s\n", record->result.solutions);
    return PZ_OK;
}
