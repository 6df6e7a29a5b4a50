/* Drawing a chessboard with coordinates and pieces, for the terminal and in SVG. */
#pragma once

#include "puzzles/puzzle.h"

/* Row 0 is at the top and column 0 on the left. */
typedef struct {
    uint32_t rows, cols;
    bool chess_names; /* files a.. and ranks from the bottom; else both numbered from 1 */
} pz_grid;

typedef enum { PZ_TEXT_FAINT, PZ_TEXT_PLAIN, PZ_TEXT_PIECE, PZ_TEXT_ACCENT } pz_text_style;

/* One square in the terminal. */
typedef struct {
    char text[12]; /* ASCII */
    pz_text_style style;
} pz_mark;

/* Draws rows * cols marks, row by row, in columns as wide as the widest. */
void pz_draw_grid(const pz_grid *grid, const pz_mark *marks, const pz_output_options *options);

typedef enum { PZ_PIECE_QUEEN, PZ_PIECE_BISHOP, PZ_PIECE_KNIGHT, PZ_PIECE_PAWN } pz_piece;

/* A picture in SVG. It starts as the empty board, and is freed by being added to a canvas. */
typedef struct {
    pz_buffer svg, caption;
    uint32_t width, height;
} pz_picture;

pz_picture pz_picture_of(const pz_grid *grid);
pz_status pz_picture_add(pz_picture *picture, pz_canvas *canvas, pz_error *error);

/* Elements to append to its `svg`. */
void pz_svg_piece(pz_buffer *svg, uint32_t row, uint32_t col, pz_piece piece);
void pz_svg_attacked(pz_buffer *svg, uint32_t row, uint32_t col);
void pz_svg_arrow(pz_buffer *svg, uint32_t from_row, uint32_t from_col, uint32_t to_row,
                  uint32_t to_col);

/* A short label on a square, such as the numbers of the stops there: in its middle, or in a corner,
 * clear of a piece. */
void pz_svg_badge(pz_buffer *svg, uint32_t row, uint32_t col, const char *text, bool in_corner);
