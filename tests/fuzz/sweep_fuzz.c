/* Sweep files: an expected count always arrives as plain digits. */
#include "fuzz/fuzz.h"

#include "input/input.h"

typedef struct {
    fuzz_cases taken;
    pz_reading reading;
} sweep_sink;

static pz_status take_case(pz_case_sink *sink, const pz_case *key, uint32_t wants,
                           pz_error *error) {
    const char *count = ((sweep_sink *)sink)->reading.expected;
    if (count) {
        REQUIRE(*count && count[strspn(count, "0123456789")] == '\0');
        REQUIRE(count[0] != '0' || count[1] == '\0');
    }
    return fuzz_take(sink, key, wants, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sweep_sink sweep = {{.sink = {take_case}}, {.sink = &sweep.taken.sink}};
    fuzz_text text;
    pz_error error;
    pz_status status = fuzz_open(&text, data, size, &error);
    if (status == PZ_OK)
        status = pz_read_input(&sweep.reading, text.lines, &error);
    if (status != PZ_STOPPED)
        REQUIRE_READ_OR_REFUSED(status, error);
    const pz_buffer *notices = &sweep.reading.notices;
    REQUIRE(notices->size == 0 || notices->data[notices->size - 1] == '\n');
    pz_buffer_free(&sweep.reading.notices);
    fuzz_close(&text);
    return 0;
}
