/* A tour board as text: Q, B, N, P or '.' for each square, rank 8 first and file a on the left. */
#pragma once

#include <stdbool.h>

#include <puzzledb/tour.h>

enum { PZ_TOUR_TEXT_SIZE = 72 }; /* with the NUL */

/* The rows joined by '/'. */
void pz_tour_board_to_text(const pz_tour_board *board, char text[PZ_TOUR_TEXT_SIZE]);

/* False for anything but a well-formed board within the limits. */
bool pz_tour_board_from_text(const char *text, pz_tour_board *board);

/* What the rows read so far hold, which may be any number of each piece. Starts as {0}. */
typedef struct {
    uint64_t queens, bishops, knights, pawns;
} pz_tour_pieces;

/* Adds the 8 characters of a rank (from 0). Adds nothing, and returns false, if one is invalid. */
bool pz_tour_pieces_add_row(pz_tour_pieces *pieces, uint32_t rank, const char *row);

/* False unless there is one queen, one bishop and no more knights than the limit. */
bool pz_tour_pieces_to_board(const pz_tour_pieces *pieces, pz_tour_board *board);
