#include "core/tour/board.h"

#include <inttypes.h>

pz_squares pz_tour_region(const pz_tour_board *board) {
    const pz_squares empty = pz_tour_empty(board);
    pz_squares region = pz_square_set(board->queen), before;
    do {
        before = region;
        region = pz_around(region) & empty;
    } while (region != before);
    return region;
}

pz_status pz_tour_validate(const pz_tour_board *board, pz_error *error) {
    if (board->queen > 63 || board->bishop > 63)
        return PZ_FAIL(error, PZ_BAD_INPUT, "the %s is off the board; squares go from 0 to 63",
                       board->queen > 63 ? "queen" : "bishop");
    const pz_squares royal = pz_square_set(board->queen) | pz_square_set(board->bishop);
    if (board->queen == board->bishop || (board->knights & board->pawns) ||
        (royal & (board->knights | board->pawns)))
        return PZ_FAIL(error, PZ_BAD_INPUT, "two pieces stand on one square");
    if (pz_square_count(board->knights) > PZ_TOUR_MOST_KNIGHTS)
        return PZ_FAIL(error, PZ_BAD_INPUT, "the board has %" PRIu32 " knights; the limit is %d",
                       pz_square_count(board->knights), PZ_TOUR_MOST_KNIGHTS);
    return PZ_OK;
}
