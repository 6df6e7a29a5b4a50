/* Selectors: one that parses is written as text that parses to the same, and names only cases that
 * are within the limits. */
#include "fuzz/fuzz.h"

#include "input/input.h"

static char *rewritten(const char *text, fuzz_cases *taken) {
    pz_selector selector;
    pz_error error;
    if (pz_selector_parse(&selector, &text, 1, &error) != PZ_OK)
        return NULL;
    if (taken)
        REQUIRE(pz_select_cases(&selector, &taken->sink, &error) != PZ_OK || taken->count > 0);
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
