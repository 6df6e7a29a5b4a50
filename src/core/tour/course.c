#include "core/tour/course.h"

#include <string.h>

static bool is_within(pz_squares part, pz_squares whole) {
    return !(part & ~whole);
}

/* A knight needs no thought if it is visited from the start, or whenever the bishop or a knight
 * that is kept is. */
static void keep_knight(pz_tour_course *course, pz_squares beside) {
    if ((beside & pz_square_set(course->start)) || is_within(course->finish, beside))
        return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < course->knights; i++)
        if (is_within(course->beside[i], beside))
            return;
    for (uint32_t i = 0; i < course->knights; i++)
        if (!is_within(beside, course->beside[i]))
            course->beside[kept++] = course->beside[i];
    course->beside[kept] = beside;
    course->knights = kept + 1;
}

static void find_lines(pz_tour_course *course) {
    static const struct {
        uint32_t step;
        pz_squares landing;
    } ways[4] = {{1, ~PZ_RANK_1}, {8, ~UINT64_C(0)}, {9, ~PZ_RANK_1}, {7, ~PZ_RANK_8}};
    course->lines = 0;
    for (uint32_t way = 0; way < 4; way++) {
        const pz_squares continued = course->region << ways[way].step & ways[way].landing;
        for (pz_squares rest = course->region; rest;) {
            const uint32_t square = pz_take_square(&rest);
            uint32_t line;
            if (continued >> square & 1)
                line = course->lines_through[square - ways[way].step][way];
            else
                course->line_squares[line = course->lines++] = 0;
            course->lines_through[square][way] = (uint8_t)line;
            course->line_squares[line] |= pz_square_set(square);
        }
    }
}

bool pz_tour_course_lay(pz_tour_course *course, const pz_tour_board *board) {
    course->start = board->queen;
    course->region = pz_tour_region(board);
    if (pz_tour_out_of_reach(board, course->region))
        return false;
    course->finish = pz_around(pz_square_set(board->bishop)) & course->region;
    course->knights = 0;
    for (pz_squares rest = board->knights; rest;)
        keep_knight(course, pz_around(pz_square_set(pz_take_square(&rest))) & course->region);
    memset(course->visits, 0, sizeof course->visits);
    for (uint32_t knight = 0; knight < course->knights; knight++)
        for (pz_squares rest = course->beside[knight]; rest;)
            course->visits[pz_take_square(&rest)] |= 1U << knight;
    find_lines(course);
    return true;
}
