/* Selectors: one that parses is written as text that parses to the same, and names only cases that
 * are within the limits and that its filter matches. */
#include "fuzz/fuzz.h"

#include "puzzles/selection.h"

/* --within-limits asks about every case, which may take seconds. */
static bool is_small(const pz_selector *selector) {
    bool small = selector->values[PZ_KEY_M].count == 0;
    for (const pz_value *value = selector->values; value < selector->values + PZ_KEY_COUNT; value++)
        for (size_t i = 0; i < value->count; i++)
            small &= value->terms[i].last <= 50 && value->terms[i].to.number <= 50;
    return small;
}

static void check_cases(const pz_selector *selector, fuzz_cases *taken) {
    static pz_omissions omissions;
    pz_error error;
    pz_case_filter filter;
    const pz_status status = pz_select_cases(selector, &taken->sink, &error);
    REQUIRE(status != PZ_OK || taken->count > 0);
    if (status == PZ_BAD_INPUT && is_small(selector)) {
        omissions = (pz_omissions){.allowed = true};
        if (pz_select_within_limits(selector, &omissions, &taken->sink, &error) == PZ_OK)
            REQUIRE(omissions.count > 0);
    }
    REQUIRE(taken->count == 0 || pz_case_filter_init(&filter, selector, &error) == PZ_OK);
    for (size_t i = 0; i < taken->count; i++)
        REQUIRE(pz_case_filter_matches(&filter, &taken->cases[i]));
}

static char *rewritten(const char *text, fuzz_cases *taken) {
    pz_selector selector;
    pz_error error;
    if (pz_selector_parse(&selector, &text, 1, &error) != PZ_OK)
        return NULL;
    if (taken)
        check_cases(&selector, taken);
    pz_buffer written = {0};
    pz_selector_write(&selector, &written);
    pz_selector_free(&selector);
    return pz_buffer_detach(&written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_cases taken = {.sink = {fuzz_take}};
    char *typed = pz_xstrndup((const char *)data, size);
    char *once = rewritten(typed, &taken), *twice = once ? rewritten(once, NULL) : NULL;
    REQUIRE(!once || (twice && strcmp(once, twice) == 0));
    free(typed);
    free(once);
    free(twice);
    return 0;
}
