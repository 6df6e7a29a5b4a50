/* UTF-8 decoding, by the C library's mbrtowc. */
#include "base/utf8.h"

#include <pthread.h>
#include <wchar.h>

static locale_t utf8_locale;

static void load_utf8_locale(void) {
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

locale_t pz_utf8_locale(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_utf8_locale);
    return utf8_locale;
}

bool pz_utf8_take(pz_bytes *text, pz_character *taken) {
    if (text->size == 0)
        return false;
    wchar_t code = text->data[0];
    size_t size = 1;
    if (code >= 0x80) {
        const locale_t previous = uselocale(pz_utf8_locale());
        size = mbrtowc(&code, (const char *)text->data, text->size, &(mbstate_t){0});
        uselocale(previous);
    }
    const bool valid = size <= text->size && code < PZ_INVALID_BYTE;
    taken->code = valid ? (uint32_t)code : PZ_INVALID_BYTE;
    return pz_bytes_take(text, valid ? size : 1, &taken->bytes);
}
