/* puzzledb generate: a judge input of random boards. */
#include "cli/command.h"
#include "puzzles/puzzle.h"

/* Writes the cases that a puzzle generates. The heading waits for the first, so that a refused
 * option writes nothing. */
typedef struct {
    pz_case_sink sink;
    uint64_t count, written;
    FILE *out;
} case_writer;

static pz_status write_case(pz_case_sink *sink, const pz_case *key, uint32_t wants,
                            pz_error *error) {
    (void)wants, (void)error;
    case_writer *writer = (case_writer *)sink;
    if (writer->written++ == 0 && key->puzzle->write_heading)
        key->puzzle->write_heading(writer->count, writer->out);
    key->puzzle->write_case(key, writer->out);
    return ferror(writer->out) ? PZ_STOPPED : PZ_OK;
}

typedef struct {
    pz_generator generator;
    const pz_invocation *invocation;
} request;

static const char *option(const pz_generator *generator, const char *name) {
    return pz_invocation_text(((const request *)generator)->invocation, name);
}

static pz_status run(pz_invocation *invocation, pz_error *error) {
    const pz_puzzle *puzzle;
    PZ_TRY(pz_puzzle_named(invocation->args[0], &puzzle, error));
    if (!puzzle->generate)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "%s has no random cases; name its cases with a selector, as in "
                       "'puzzledb sweep %s n=4..8'",
                       puzzle->name, puzzle->name);
    case_writer writer = {.sink = {write_case}, .count = 10, .out = stdout};
    uint64_t seed = 1;
    PZ_TRY(pz_invocation_count(invocation, "count", 1, PZ_MAX_CASES, &writer.count, error));
    PZ_TRY(pz_invocation_count(invocation, "seed", 0, UINT64_MAX, &seed, error));
    const request asked = {{writer.count, seed, &writer.sink, option}, invocation};
    const pz_status status = puzzle->generate(&asked.generator, error);
    return status == PZ_STOPPED ? PZ_OK : status; /* pz_main reports the write error */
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
