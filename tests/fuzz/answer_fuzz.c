/* Answer files: any text is refused, or judged against a case of each puzzle. What is accepted
 * says just what the reference solver does. */
#include "fuzz/fuzz.h"

#include "input/input.h"

static const char *const inputs[] = {
    "1\n........\n.N......\n........\n...P....\n......N.\n........\n.B......\n....Q...\n",
    "1\nB.P.....\n..P.....\nPPP.....\n........\n........\n........\n........\nQ.......\n",
    "6",
    "3",
    "2 3 4",
    "3 3 5",
    "2 2 0",
    "2 2 5",
};

static pz_record solved[PZ_COUNT_OF(inputs)];

static void solve(const char *input, pz_record *record) {
    fuzz_cases taken = {.sink = {fuzz_take}};
    pz_reading reading = {.sink = &taken.sink};
    fuzz_text text;
    pz_error error;
    REQUIRE(fuzz_open(&text, input, strlen(input), &error) == PZ_OK);
    REQUIRE(pz_read_input(&reading, text.lines, &error) == PZ_OK);
    fuzz_close(&text);
    record->question = taken.cases[0];
    REQUIRE(reading.puzzle->reference(&record->question, reading.puzzle->judge_wants, NULL,
                                      &record->result, &error) == PZ_OK);
}

static bool agree(const char *claimed, const char *truth) {
    return !claimed || !truth || strcasecmp(claimed, truth) == 0;
}

static void judge(const pz_record *record, const uint8_t *data, size_t size) {
    const pz_puzzle *puzzle = record->question.puzzle;
    pz_language language = PZ_LANGUAGE_EN;
    pz_claim claim = {0};
    fuzz_text text;
    pz_error error;
    pz_status status = fuzz_open(&text, data, size, &error);
    if (status == PZ_OK)
        status = puzzle->read_answer(text.lines, &record->question, 1, &claim, &language, &error);
    REQUIRE_READ_OR_REFUSED(status, error);
    if (status == PZ_OK) {
        REQUIRE(claim.first || claim.solutions);
        status = puzzle->check(&record->question, &claim, &record->result, &error);
        REQUIRE(status == PZ_OK || status == PZ_DISAGREES);
    }
    if (status == PZ_OK)
        REQUIRE(agree(claim.first, record->result.first) &&
                agree(claim.solutions, record->result.solutions) && !claim.wrong_board);
    pz_claim_free(&claim);
    fuzz_close(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (size_t i = 0; i < PZ_COUNT_OF(inputs); i++) {
        if (!solved[i].question.puzzle)
            solve(inputs[i], &solved[i]);
        judge(&solved[i], data, size);
    }
    return 0;
}
