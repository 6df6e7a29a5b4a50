/* Random tour boards, for `generate`. */
#include <inttypes.h>

#include "puzzles/tour/tour.h"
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

static pz_status read_choices(const pz_generator *generator, const char *option,
                              const char *fallback, uint32_t max, choices *list, pz_error *error) {
    const char *given = generator->option(generator, option), *text = given ? given : fallback;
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

pz_status pz_tour_generate(const pz_generator *generator, pz_error *error) {
    choices knights, pawns;
    PZ_TRY(read_choices(generator, "knights", "2..14", PZ_TOUR_MOST_KNIGHTS, &knights, error));
    PZ_TRY(read_choices(generator, "pawns", "0..20", ROOM, &pawns, error));
    if (largest(&knights) + largest(&pawns) > ROOM)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "%" PRIu32 " knights and %" PRIu32 " pawns do not fit: the board has room "
                       "for %d; lower --knights or --pawns",
                       largest(&knights), largest(&pawns), ROOM);

    pz_random random = {generator->seed};
    for (uint64_t i = 0; i < generator->count; i++) {
        const uint32_t knight_count = choose(&random, &knights);
        const uint32_t pawn_count = choose(&random, &pawns);
        const pz_case key = pz_tour_case(pz_tour_random_board(&random, knight_count, pawn_count));
        PZ_TRY(generator->sink->take(generator->sink, &key, PZ_WANT_FIRST, error));
    }
    return PZ_OK;
}
