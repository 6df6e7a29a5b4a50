#include "solvers/tour/board.h"

#include <assert.h>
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
    const pz_squares queen_and_bishop = pz_square_set(board->queen) | pz_square_set(board->bishop);
    if (board->queen == board->bishop || (board->knights & board->pawns) ||
        (queen_and_bishop & (board->knights | board->pawns)))
        return PZ_FAIL(error, PZ_BAD_INPUT, "two pieces stand on one square");
    if (pz_square_count(board->knights) > PZ_TOUR_MOST_KNIGHTS)
        return PZ_FAIL(error, PZ_BAD_INPUT, "the board has %" PRIu32 " knights; the limit is %d",
                       pz_square_count(board->knights), PZ_TOUR_MOST_KNIGHTS);
    return PZ_OK;
}

/* Takes `count` squares at random out of `empty`. */
static pz_squares scatter(pz_random *random, pz_squares *empty, uint32_t count) {
    const pz_squares before = *empty;
    for (; count > 0; count--) {
        pz_squares square;
        do
            square = pz_square_set(pz_random_below(random, 64));
        while (!(square & *empty));
        *empty ^= square;
    }
    return before ^ *empty;
}

pz_tour_board pz_tour_random_board(pz_random *random, uint32_t knights, uint32_t pawns) {
    assert(knights + pawns <= 62);
    pz_squares empty = UINT64_MAX;
    pz_tour_board board;
    board.queen = (uint8_t)pz_first_square(scatter(random, &empty, 1));
    board.bishop = (uint8_t)pz_first_square(scatter(random, &empty, 1));
    board.knights = scatter(random, &empty, knights);
    board.pawns = scatter(random, &empty, pawns);
    return board;
}
