/* Drawings of the boards of a knights list, for the terminal and in SVG. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/quantity.h"
#include "puzzles/knights/knights.h"
#include "puzzles/knights/marks.h"
#include "puzzles/knights/name.h"
#include "puzzles/picture.h"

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
    PZ_TRY_OUT(pz_knights_open_page(record, page, &cursor, error));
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
    PZ_TRY(pz_knights_validate_page(record, page, error));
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
