/* puzzledb generate: a judge input of random boards. */
#include <inttypes.h>

#include "cli/command.h"
#include "puzzles/puzzle.h"
#include "puzzles/selector_value.h"
#include "solvers/tour/board.h"

enum { ROOM = 62 }; /* squares besides the queen's and the bishop's */

/* The numbers of a piece that a board may have, rising. */
typedef struct {
    uint32_t numbers[ROOM + 1];
    uint32_t count;
} choices;

static pz_status list_choices(const pz_value *value, uint32_t max, choices *list, pz_error *error) {
    list->count = 0;
    for (const pz_term *term = value->terms; term < value->terms + value->count; term++) {
        if (term->word[0])
            return PZ_FAIL(error, PZ_BAD_INPUT,
                           "expected a number, a range such as 2..14, or a list");
        if (term->last > max)
            return PZ_FAIL(error, PZ_BAD_INPUT, "the limit is %" PRIu32, max);
        for (uint64_t number = term->first; number <= term->last; number++)
            list->numbers[list->count++] = (uint32_t)number;
    }
    return list->count > 0 ? PZ_OK : PZ_FAIL(error, PZ_BAD_INPUT, "expected a number");
}

static pz_status read_choices(const pz_invocation *invocation, const char *option,
                              const char *usual, uint32_t max, choices *list, pz_error *error) {
    const char *given = pz_invocation_text(invocation, option), *text = given ? given : usual;
    pz_value value = {0};
    pz_status status = pz_value_parse(&value, text, PZ_FROM_COMMAND_LINE, error);
    if (status == PZ_OK)
        status = list_choices(&value, max, list, error);
    if (status != PZ_OK)
        pz_error_prefix(error, "--%s '%.40s'", option, text);
    pz_value_free(&value);
    return status;
}

static uint32_t largest(const choices *list) {
    return list->numbers[list->count - 1];
}

static uint32_t choose(pz_random *random, const choices *list) {
    return list->numbers[pz_random_below(random, list->count)];
}

static pz_status run(pz_invocation *invocation, pz_error *error) {
    const pz_puzzle *puzzle;
    PZ_TRY(pz_puzzle_named(invocation->args[0], &puzzle, error));
    if (puzzle != &pz_tour_puzzle)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "only tour boards are generated; name cases of %s with a selector, as in "
                       "'puzzledb sweep %s n=4..8'",
                       puzzle->name, puzzle->name);
    uint64_t count = 10;
    pz_random random = {1};
    choices knights, pawns;
    PZ_TRY(pz_invocation_count(invocation, "count", 1, PZ_MAX_CASES, &count, error));
    PZ_TRY(pz_invocation_count(invocation, "seed", 0, UINT64_MAX, &random.state, error));
    PZ_TRY(read_choices(invocation, "knights", "2..14", PZ_TOUR_MOST_KNIGHTS, &knights, error));
    PZ_TRY(read_choices(invocation, "pawns", "0..20", ROOM, &pawns, error));
    if (largest(&knights) + largest(&pawns) > ROOM)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "%" PRIu32 " knights and %" PRIu32 " pawns do not fit: the board has room "
                       "for %d; lower --knights or --pawns",
                       largest(&knights), largest(&pawns), ROOM);

    puzzle->write_heading(count, stdout);
    for (; count > 0 && !ferror(stdout); count--) {
        const uint32_t knight_count = choose(&random, &knights);
        const uint32_t pawn_count = choose(&random, &pawns);
        const pz_case key = {
            .puzzle = puzzle,
            .board = pz_tour_random_board(&random, knight_count, pawn_count),
        };
        puzzle->write_case(&key, stdout);
    }
    return PZ_OK;
}

const pz_command pz_generate_command = {
    .name = "generate",
    .usage = "tour",
    .summary = "Write a judge input of random boards",
    .description = "Writes the boards to stdout. Each draws its numbers of knights and pawns from "
                   "those given, and then its squares, all evenly; some boards will have no tour. "
                   "The same options give the same bytes on every machine.",
    .examples =
        (const pz_example[]){
            {"generate tour --count 100 --seed 7 > 7.in", "a test within the judge's limits"},
            {"generate tour --knights 14 --pawns 0..4",
             "open boards with the judge's most knights"},
            {0},
        },
    .options =
        (const pz_option[]){
            {.name = "count", .value = "N", .help = "how many boards (default 10)"},
            {.name = "knights",
             .value = "RANGE",
             .help = "knights on a board, up to 20 (default 2..14)"},
            {.name = "pawns", .value = "RANGE", .help = "pawns on a board (default 0..20)"},
            {.name = "seed", .value = "N", .help = "another seed gives other boards (default 1)"},
            {0},
        },
    .min_args = 1,
    .max_args = 1,
    .run = run,
};
