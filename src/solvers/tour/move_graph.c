/* Building the move graph takes a large share of the time for a board, and mispredicted branches
 * are its main cost. So lines are sorted by length a whole set at a time, and each length has a
 * loop. */
#include "solvers/tour/move_graph.h"

#include <assert.h>
#include <string.h>

/* The four directions in which a line can run, each towards the higher squares. */
static const struct {
    uint32_t step;
    pz_squares inside; /* where a step does not wrap round the board */
    pz_squares ray;    /* eight squares in a row, from square 0 */
} DIRECTIONS[4] = {
    {1, ~PZ_RANK_8, 0xff},
    {8, UINT64_MAX, PZ_RANK_1},
    {9, ~PZ_RANK_8, 0x8040201008040201},
    {7, ~PZ_RANK_1, 0x0002040810204081},
};

/* Adds the lines that start on `firsts`. `linked` holds the squares from which a line goes on. Each
 * line is covered by `half` squares from either end. A line of two squares needs no place of its
 * own. */
static inline void add_lines(pz_tour_move_graph *graph, uint32_t direction, pz_squares firsts,
                             pz_squares linked, uint32_t half) {
    while (firsts) {
        const uint32_t first = pz_take_square(&firsts);
        const pz_squares ray = DIRECTIONS[direction].ray << first, ends = ray & ~linked;
        const pz_squares squares = ray & (ends ^ (ends - 1));
        const uint32_t last = pz_first_square(ends), line = graph->lines;
#pragma GCC unroll 4
        for (uint32_t i = 0; i < half; i++) {
            const uint32_t near = first + i * DIRECTIONS[direction].step,
                           far = last - i * DIRECTIONS[direction].step;
            graph->moves[near] |= squares;
            graph->moves[far] |= squares;
            graph->exits[near][direction] = (uint8_t)(half > 1 ? 64 + line : far);
            graph->exits[far][direction] = (uint8_t)(half > 1 ? 64 + line : near);
            graph->members[line][2 * i] = (uint8_t)near;
            graph->members[line][2 * i + 1] = (uint8_t)far;
        }
        graph->lines = line + (half > 1);
    }
}

static void find_lines(pz_tour_move_graph *graph) {
    for (uint32_t square = 0; square < 64; square++) {
        memset(graph->exits[square], (int)square, sizeof graph->exits[square]);
        graph->moves[square] = 0;
    }
    graph->lines = 0;
    pz_squares linked[4], of_five[4]; /* of_n: the first squares of the lines of n or more */
    for (uint32_t direction = 0; direction < 4; direction++) {
        const uint32_t step = DIRECTIONS[direction].step;
        linked[direction] = graph->region & DIRECTIONS[direction].inside & graph->region >> step;
        const pz_squares of_two = linked[direction] & ~(linked[direction] << step);
        const pz_squares twice_linked = linked[direction] & linked[direction] >> step;
        const pz_squares of_three = of_two & twice_linked;
        of_five[direction] = of_three & twice_linked >> 2 * step;
        add_lines(graph, direction, of_two & ~of_three, linked[direction], 1);
        add_lines(graph, direction, of_three & ~of_five[direction], linked[direction], 2);
    }
    graph->short_lines = graph->lines;
    for (uint32_t direction = 0; direction < 4; direction++)
        add_lines(graph, direction, of_five[direction], linked[direction], 4);
}

static bool is_within(pz_squares part, pz_squares whole) {
    return !(part & ~whole);
}

/* Lists the squares beside each knight that constrains the tour. One does not if it is visited from
 * the start, or whenever the bishop or another knight is. Of two with the same squares, one
 * stays. */
static uint32_t find_knights(const pz_tour_move_graph *graph, const pz_tour_board *board,
                             pz_squares *kept) {
    pz_squares beside[PZ_TOUR_MOST_KNIGHTS] = {0};
    uint32_t count = 0, kept_count = 0;
    for (pz_squares rest = board->knights & ~pz_around(pz_square_set(board->queen)); rest;) {
        beside[count] = pz_around(pz_square_set(pz_take_square(&rest))) & graph->region;
        count += !is_within(graph->finish, beside[count]);
    }
    for (uint32_t i = 0; i < count; i++) {
        const pz_squares own = beside[i];
        bool implied = false;
        beside[i] = UINT64_MAX; /* implies nothing: not itself, nor, once dropped, an equal one */
        for (uint32_t other = 0; other < count; other++)
            implied |= is_within(beside[other], own);
        beside[i] = implied ? UINT64_MAX : own;
        kept[kept_count] = own;
        kept_count += !implied;
    }
    return kept_count;
}

/* How easily a knight is visited on the way to others: it rises with the squares beside it, above
 * all those that serve for two or three visits, and with the squares that have a move to them. */
static uint32_t ease_of(const pz_tour_move_graph *graph, pz_squares beside, pz_squares twice,
                        pz_squares three_times) {
    pz_squares approaches = 0;
    for (pz_squares rest = beside; rest;)
        approaches |= graph->moves[pz_take_square(&rest)];
    const uint32_t shared = pz_square_count(beside & twice) + pz_square_count(beside & three_times);
    return (4 + pz_square_count(beside) + 2 * shared) * pz_square_count(approaches);
}

/* Numbers the knights from the hardest on. A poor order costs time, never the answer. */
static void number_knights(pz_tour_move_graph *graph, const pz_squares *beside) {
    const uint32_t count = graph->knights;
    pz_squares once = graph->finish, twice = 0, three_times = 0;
    for (uint32_t i = 0; i < count; i++) {
        three_times |= twice & beside[i];
        twice |= once & beside[i];
        once |= beside[i];
    }
    uint32_t keys[PZ_TOUR_MOST_KNIGHTS]; /* all different */
    for (uint32_t i = 0; i < count; i++)
        keys[i] =
            32 * (count > PZ_BLOCK_KNIGHTS ? ease_of(graph, beside[i], twice, three_times) : 0) + i;
    memset(graph->visits, 0, sizeof graph->visits);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t number = 0;
        for (uint32_t other = 0; other < count; other++)
            number += keys[other] < keys[i];
        for (pz_squares rest = beside[i]; rest;)
            graph->visits[pz_take_square(&rest)] |= 1U << number;
    }
}

bool pz_tour_move_graph_build(pz_tour_move_graph *graph, const pz_tour_board *board) {
    graph->region = pz_tour_region(board);
    if (pz_tour_out_of_reach(board, graph->region))
        return false;
    graph->finish = pz_around(pz_square_set(board->bishop)) & graph->region;
    find_lines(graph);
    assert(graph->finish && graph->lines < PZ_TOUR_MAX_LINES);
    pz_squares beside[PZ_TOUR_MOST_KNIGHTS];
    graph->knights = find_knights(graph, board, beside);
    number_knights(graph, beside);
    return true;
}
