#include "puzzles/scan.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/utf8.h"

const char *pz_skip_character(const char *text) {
    do
        text++;
    while (pz_utf8_continues(*text));
    return text;
}

const char *pz_scan_number(const char *text, uint64_t *value) {
    const char *end = pz_skip(text, PZ_DIGITS);
    *value = end > text ? strtoull(text, NULL, 10) : 0;
    return end;
}

bool pz_is_negative(const char *text) {
    return text[0] == '-' && isdigit((unsigned char)text[1]);
}

bool pz_is_number(const char *text) {
    return *text && !*pz_skip(text, PZ_DIGITS);
}

pz_quotation pz_quote(const char *text, const char *ends) {
    static const char MORE[] = "...";
    pz_quotation quoted = {0};
    size_t length = strcspn(text, ends);
    if (length >= sizeof quoted.text) {
        length = sizeof quoted.text - sizeof MORE;
        while (length > 0 && pz_utf8_continues(text[length]))
            length--;
        memcpy(quoted.text + length, MORE, sizeof MORE);
    }
    memcpy(quoted.text, text, length);
    return quoted;
}
