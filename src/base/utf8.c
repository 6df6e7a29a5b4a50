#include "base/utf8.h"

#include <pthread.h>

static uint32_t decode(pz_bytes text, size_t length) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (length < 2 || length > 4 || length > text.size)
        return PZ_STRAY_BYTE;
    uint32_t code = text.data[0] & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if (!pz_utf8_continues((char)text.data[i]))
            return PZ_STRAY_BYTE;
        code = code << 6 | (text.data[i] & 0x3fu);
    }
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < smallest[length] || code >= PZ_STRAY_BYTE || surrogate ? PZ_STRAY_BYTE : code;
}

bool pz_utf8_take(pz_bytes *text, pz_character *taken) {
    if (text->size == 0)
        return false;
    const uint32_t lead = text->data[0];
    const size_t leading_ones = (size_t)__builtin_clz(~(lead << 24));
    taken->code = lead < 0x80 ? lead : decode(*text, leading_ones);
    const bool single = lead < 0x80 || taken->code == PZ_STRAY_BYTE;
    return pz_bytes_take(text, single ? 1 : leading_ones, &taken->bytes);
}

static locale_t utf8_locale;

static void load_utf8_locale(void) {
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

locale_t pz_utf8_locale(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_utf8_locale);
    return utf8_locale;
}
