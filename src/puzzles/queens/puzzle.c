/* The N queens puzzle: its table of functions, and its results as text and pictures. */
#include "puzzles/queens/queens.h"

#include <inttypes.h>

#include "puzzles/picture.h"

static const char *beyond_judge(const pz_case *key) {
    return key->n < 4 || key->n > 13 ? "N is outside the judge's 4 to 13" : NULL;
}

static void describe(const pz_case *key, pz_buffer *text) {
    pz_buffer_printf(text, "queens n=%" PRIu32, key->n);
}

static void write_case(const pz_case *key, FILE *out) {
    fprintf(out, "%" PRIu32 "\n", key->n);
}

static void write_count(const pz_record *record, FILE *out) {
    fprintf(out, "%s\n", record->result.solutions);
}

/* What is written has passed the rules, even if the database is damaged. */
static pz_status first_of(const pz_record *record, pz_queens_solution *first, pz_error *error) {
    const uint32_t n = record->key.n;
    if (n > PZ_QUEENS_MOST_FOR_FIRST || !record->result.first ||
        pz_queens_solution_of(n, record->result.first, first, error) != PZ_OK)
        return PZ_FAIL(
            error, PZ_FAILED,
            "the first solution of queens n=%" PRIu32 " is damaged; run 'puzzledb verify'", n);
    return PZ_OK;
}

static pz_status write_answer(const pz_record *record, const pz_output_options *page,
                              pz_error *error) {
    if (record->wants & PZ_WANT_FIRST) {
        pz_queens_solution first;
        PZ_TRY(first_of(record, &first, error));
        fprintf(page->out, "%s\n", record->result.first);
    }
    if (record->wants & PZ_WANT_COUNT)
        write_count(record, page->out);
    return PZ_OK;
}

static void write_caption(const pz_record *record, const pz_queens_solution *first,
                          pz_buffer *caption) {
    describe(&record->key, caption);
    if (!first->exists)
        pz_buffer_puts(caption, ": no solution");
    else if (record->key.n == 0)
        pz_buffer_puts(caption, ": the empty board");
    else
        pz_buffer_printf(caption, ": %s", record->result.first);
}

static pz_status draw(const pz_record *record, const pz_output_options *page, pz_error *error) {
    pz_queens_solution first;
    PZ_TRY(first_of(record, &first, error));
    pz_buffer caption = {0};
    write_caption(record, &first, &caption);
    fprintf(page->out, "%s\n", pz_buffer_text(&caption));
    pz_buffer_free(&caption);

    const uint32_t n = record->key.n;
    if (!first.exists || n == 0)
        return PZ_OK;
    pz_mark marks[PZ_QUEENS_MOST_FOR_FIRST * PZ_QUEENS_MOST_FOR_FIRST];
    for (uint32_t cell = 0; cell < n * n; cell++)
        marks[cell] = first.columns[cell / n] == cell % n ? (pz_mark){"Q", PZ_INK_PIECE}
                                                          : (pz_mark){".", PZ_INK_FAINT};
    pz_draw_grid(&(pz_grid){.rows = n, .cols = n}, marks, page);
    return PZ_OK;
}

static pz_status paint(const pz_record *record, const pz_output_options *page, pz_canvas *canvas,
                       pz_error *error) {
    (void)page;
    pz_queens_solution first;
    PZ_TRY(first_of(record, &first, error));
    const uint32_t n = record->key.n;
    pz_picture picture = pz_picture_of(&(pz_grid){.rows = n, .cols = n});
    write_caption(record, &first, &picture.caption);
    for (uint32_t row = 0; first.exists && row < n; row++)
        pz_paint_piece(&picture.svg, row, first.columns[row], PZ_PIECE_QUEEN);
    return pz_picture_add(&picture, canvas, error);
}

static const char *const columns[] = {
    "n",
    "state",
    "first",
    "solutions",
    "solutions_exact",
    "distinct_solutions",
    "distinct_exact",
    "seconds",
    "job_id",
    NULL,
};

static void row(const pz_record *record, pz_cell *cells, pz_buffer *scratch) {
    (void)scratch;
    const pz_result *result = &record->result;
    *cells++ = pz_cell_integer(record->key.n);
    *cells++ = pz_state_cell(record);
    *cells++ = pz_cell_text(result->first);
    *cells++ = pz_count_cell(result->solutions);
    *cells++ = pz_cell_text(result->solutions);
    *cells++ = pz_count_cell(result->distinct);
    *cells++ = pz_cell_text(result->distinct);
    *cells++ = record->count_job_id ? pz_cell_real(record->seconds) : (pz_cell){0};
    *cells = pz_id_cell(record->job_id);
}

const pz_puzzle pz_queens_puzzle = {
    .name = "queens",
    .number = PZ_PUZZLE_queens,
    .keys = 1 << PZ_KEY_N,
    .judge_wants = PZ_WANT_FIRST | PZ_WANT_COUNT,
    .kinds = pz_queens_kinds,
    .columns = columns,
    .detect = pz_queens_detect,
    .read = pz_queens_read,
    .select = pz_queens_select,
    .validate = pz_queens_validate,
    .beyond_judge = beyond_judge,
    .plan = pz_queens_plan,
    .finish = pz_queens_finish,
    .reference = pz_queens_reference,
    .read_answer = pz_queens_read_answer,
    .check = pz_queens_check,
    .check_counts = pz_queens_check_counts,
    .describe = describe,
    .write_case = write_case,
    .write_answer = write_answer,
    .draw = draw,
    .paint = paint,
    .write_count = write_count,
    .row = row,
};
