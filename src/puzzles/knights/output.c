#include "puzzles/knights/output.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/quantity.h"
#include "puzzles/knights/marks.h"
#include "puzzles/knights/name.h"
#include "puzzles/knights/printer.h"
#include "puzzles/picture.h"
#include "solvers/knights/list/unrank.h"

void pz_knights_heading(const pz_case *key, pz_buffer *text) {
    pz_buffer_printf(text,
                     "The ways in which %" PRIu64 " knights can be placed in %" PRIu32 "x%" PRIu32
                     " chessboard are :",
                     key->k, key->m, key->n);
}

static pz_status validate_page(const pz_record *record, const pz_output_options *page,
                               pz_error *error) {
    const pz_case *key = &record->key;
    if (pz_knights_graph_validate(key->m, key->n, error) != PZ_OK)
        return PZ_FAIL(error, PZ_BAD_INPUT, "%s; --format count gives their number",
                       error->message);
    if (page->offset > INT64_MAX)
        return PZ_FAIL(error, PZ_BAD_INPUT, "--offset must be below the limit of 2^63");
    if (record->result.listed || page->offset >= pz_list_length(record) ||
        pz_unrank_validate(key->m, key->n, key->k, page->offset, error) == PZ_OK)
        return PZ_OK;
    return PZ_FAIL(error, PZ_BAD_INPUT,
                   "--offset: %s; a list that is stored (sweep with want=boards) has no such limit",
                   error->message);
}

pz_status pz_knights_measure(const pz_record *record, const pz_output_options *page, double *boards,
                             double *bytes, pz_error *error) {
    PZ_TRY(validate_page(record, page, error));
    const uint64_t length = pz_list_length(record);
    if (length == PZ_UNKNOWN_LENGTH)
        *boards = fmax(strtod(record->result.solutions, NULL) - (double)page->offset, 1);
    else
        *boards = page->offset < length ? (double)(length - page->offset) : 0;
    if (page->limit != UINT64_MAX)
        *boards = fmin(*boards, (double)page->limit);

    pz_buffer heading = {0};
    pz_knights_heading(&record->key, &heading);
    *bytes = (double)(heading.size + 1) +
             *boards * (double)pz_printed_size(record->key.m, record->key.n);
    pz_buffer_free(&heading);
    return PZ_OK;
}

/* The caller closes `*cursor`, which starts as NULL, in any case. */
static pz_status open_page(const pz_record *record, const pz_output_options *page,
                           pz_cursor **cursor, pz_error *error) {
    PZ_TRY(validate_page(record, page, error));
    PZ_TRY(pz_cursor_open(record, page->chunks, NULL, cursor, error));
    return pz_cursor_seek(*cursor, page->offset + 1, error);
}

pz_status pz_knights_write_answer(const pz_record *record, const pz_output_options *page,
                                  pz_error *error) {
    pz_cursor *cursor = NULL;
    pz_buffer heading = {0};
    pz_status status;
    PZ_TRY_OUT(open_page(record, page, &cursor, error));
    pz_knights_heading(&record->key, &heading);
    pz_buffer_puts(&heading, "\n");
    status = pz_print_boards(cursor, pz_buffer_text(&heading), page->limit, page->out, error);
out:
    pz_buffer_free(&heading);
    pz_cursor_close(cursor);
    return status;
}

/* Where a page's boards are shown: on its terminal, or on a canvas. */
typedef struct {
    const pz_case *key;
    const pz_output_options *page;
    pz_canvas *canvas;
} gallery;

typedef pz_status board_shower(const gallery *to, uint64_t number, const char *marks,
                               pz_error *error);

static pz_status show_boards(const pz_record *record, const gallery *to, board_shower *show,
                             pz_error *error) {
    const pz_output_options *page = to->page;
    pz_cursor *cursor = NULL;
    pz_status status;
    PZ_TRY_OUT(open_page(record, page, &cursor, error));
    for (uint64_t shown = 0; shown < page->limit && !(page->out && ferror(page->out)); shown++) {
        bool found;
        PZ_TRY_OUT(pz_cursor_next(cursor, &found, error));
        if (!found)
            break;
        PZ_TRY_OUT(show(to, pz_cursor_number(cursor), pz_cursor_marks(cursor), error));
    }
out:
    pz_cursor_close(cursor);
    return status;
}

static pz_status draw_board(const gallery *to, uint64_t number, const char *marks,
                            pz_error *error) {
    (void)error;
    const pz_grid grid = {to->key->m, to->key->n, .chess_names = false};
    fprintf(to->page->out, "\nboard %s\n", pz_format_count(number).text);
    const size_t cells = (size_t)grid.rows * grid.cols;
    if (cells == 0)
        return PZ_OK;
    pz_mark *squares = pz_xcalloc(cells, sizeof *squares);
    for (size_t cell = 0; cell < cells; cell++)
        squares[cell] = marks[cell] == PZ_MARK_KNIGHT     ? (pz_mark){"K", PZ_INK_PIECE}
                        : marks[cell] == PZ_MARK_ATTACKED ? (pz_mark){"x", PZ_INK_ACCENT}
                                                          : (pz_mark){".", PZ_INK_FAINT};
    pz_draw_grid(&grid, squares, to->page);
    free(squares);
    return PZ_OK;
}

pz_status pz_knights_draw(const pz_record *record, const pz_output_options *page, pz_error *error) {
    PZ_TRY(validate_page(record, page, error));
    const char *count = record->result.solutions;
    fprintf(page->out, "%s: %s board%s\n", pz_name_knights_case(&record->key).text, count,
            strcmp(count, "1") == 0 ? "" : "s");
    return show_boards(record, &(gallery){&record->key, page, NULL}, draw_board, error);
}

static pz_status paint_board(const gallery *to, uint64_t number, const char *marks,
                             pz_error *error) {
    const pz_grid grid = {to->key->m, to->key->n, .chess_names = false};
    pz_picture picture = pz_picture_of(&grid);
    for (uint32_t cell = 0; cell < grid.rows * grid.cols; cell++) {
        if (marks[cell] == PZ_MARK_KNIGHT)
            pz_paint_piece(&picture.svg, cell / grid.cols, cell % grid.cols, PZ_PIECE_KNIGHT);
        else if (marks[cell] == PZ_MARK_ATTACKED)
            pz_paint_attacked(&picture.svg, cell / grid.cols, cell % grid.cols);
    }
    pz_buffer_printf(&picture.caption, "%s, board %s", pz_name_knights_case(to->key).text,
                     pz_format_count(number).text);
    return pz_picture_add(&picture, to->canvas, error);
}

pz_status pz_knights_paint(const pz_record *record, const pz_output_options *page,
                           pz_canvas *canvas, pz_error *error) {
    return show_boards(record, &(gallery){&record->key, page, canvas}, paint_board, error);
}
