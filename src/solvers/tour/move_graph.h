/* The move graph: a board reduced to the lines that the queen moves on, and the knights that
 * constrain her tour. */
#pragma once

#include "solvers/tour/board.h"

/* A line is a longest run of empty squares along a file, rank or diagonal. Fewer than 64 have three
 * squares or more. Squares and those lines are both places: square s is place s, and the lines
 * follow from 64 on. */
enum { PZ_TOUR_MAX_LINES = 64, PZ_TOUR_MAX_PLACES = 64 + PZ_TOUR_MAX_LINES };

/* This many knights always fit in the table (table.h), and need no order. */
enum { PZ_BLOCK_KNIGHTS = 8 };

typedef struct {
    pz_squares region; /* the squares that she can reach */
    pz_squares finish; /* the part of it beside the bishop */

    uint32_t knights;
    uint32_t visits[64]; /* a bit for each knight beside the square; the hardest are lowest */

    /* The squares of each line, some of them twice. The first lines have up to 4, the rest 8. */
    uint32_t short_lines, lines;
    uint8_t members[PZ_TOUR_MAX_LINES][8];

    /* Where a square's moves in each direction lead: to a line, to the one other square, or to
     * itself. */
    uint8_t exits[64][4];
    pz_squares moves[64]; /* all that its lines cover, itself too */
} pz_tour_move_graph;

/* Returns false if the board has no tour. */
bool pz_tour_move_graph_build(pz_tour_move_graph *graph, const pz_tour_board *board);
