/* A board reduced to what the search needs: the lines that she moves on, and the knights that she
 * must go out of her way for. */
#ifndef PZ_CORE_TOUR_COURSE_H
#define PZ_CORE_TOUR_COURSE_H

#include "core/tour/board.h"

enum { PZ_TOUR_MOST_LINES = 4 * 64 };

typedef struct {
    uint32_t start;
    pz_squares region; /* where she can get to */
    pz_squares finish; /* the part of it beside the bishop */

    uint32_t knights;
    pz_squares beside[PZ_TOUR_MOST_KNIGHTS]; /* the part of the region beside each */
    uint32_t visits[64];                     /* the same by square: a bit for each knight */

    /* A line is a longest run of empty squares along a file, rank or diagonal. */
    uint32_t lines;
    pz_squares line_squares[PZ_TOUR_MOST_LINES];
    uint8_t lines_through[64][4];
} pz_tour_course;

/* Returns false if the board has no tour. */
bool pz_tour_course_lay(pz_tour_course *course, const pz_tour_board *board);

static inline pz_squares pz_tour_moves(const pz_tour_course *course, uint32_t from) {
    pz_squares moves = 0;
    for (uint32_t way = 0; way < 4; way++)
        moves |= course->line_squares[course->lines_through[from][way]];
    return moves & ~pz_square_set(from);
}

#endif
