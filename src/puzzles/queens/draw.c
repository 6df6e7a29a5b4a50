/* Drawings of the first queens solution, for the terminal and in SVG. */
#include "puzzles/picture.h"
#include "puzzles/queens/queens.h"

static void write_caption(const pz_record *record, const pz_queens_solution *first,
                          pz_buffer *caption) {
    record->key.puzzle->describe(&record->key, caption);
    if (!first->exists)
        pz_buffer_puts(caption, ": no solution");
    else if (record->key.n == 0)
        pz_buffer_puts(caption, ": the empty board");
    else
        pz_buffer_printf(caption, ": %s", record->result.first);
}

pz_status pz_queens_draw(const pz_record *record, const pz_output_options *options,
                         pz_error *error) {
    pz_queens_solution first;
    PZ_TRY(pz_queens_known_first(record, &first, error));
    pz_buffer caption = {0};
    write_caption(record, &first, &caption);
    fprintf(options->out, "%s\n", pz_buffer_text(&caption));
    pz_buffer_free(&caption);

    const uint32_t n = record->key.n;
    if (!first.exists || n == 0)
        return PZ_OK;
    pz_mark marks[PZ_QUEENS_MOST_FOR_FIRST * PZ_QUEENS_MOST_FOR_FIRST];
    for (uint32_t cell = 0; cell < n * n; cell++)
        marks[cell] = first.columns[cell / n] == cell % n ? (pz_mark){"Q", PZ_TEXT_PIECE}
                                                          : (pz_mark){".", PZ_TEXT_FAINT};
    pz_draw_grid(&(pz_grid){.rows = n, .cols = n}, marks, options);
    return PZ_OK;
}

pz_status pz_queens_draw_svg(const pz_record *record, const pz_output_options *options,
                             pz_canvas *canvas, pz_error *error) {
    (void)options;
    pz_queens_solution first;
    PZ_TRY(pz_queens_known_first(record, &first, error));
    const uint32_t n = record->key.n;
    pz_picture picture = pz_picture_of(&(pz_grid){.rows = n, .cols = n});
    write_caption(record, &first, &picture.caption);
    for (uint32_t row = 0; first.exists && row < n; row++)
        pz_svg_piece(&picture.svg, row, first.columns[row], PZ_PIECE_QUEEN);
    return pz_picture_add(&picture, canvas, error);
}
