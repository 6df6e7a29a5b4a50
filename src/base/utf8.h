/* UTF-8, a character at a time. */
#ifndef PZ_BASE_UTF8_H
#define PZ_BASE_UTF8_H

#include <locale.h>

#include "base/buffer.h"

/* The code of a byte that is no part of well-formed UTF-8. It lies past the last code point. */
enum { PZ_STRAY_BYTE = 0x110000 };

typedef struct {
    uint32_t code;
    pz_bytes bytes;
} pz_character;

/* Takes a character or a stray byte from the front of `text`; false at its end. */
bool pz_utf8_take(pz_bytes *text, pz_character *taken);

/* Whether a byte is one of those that follow a character's first. */
static inline bool pz_utf8_continues(char byte) {
    return ((uint8_t)byte & 0xc0) == 0x80;
}

/* For uselocale, around library calls that know UTF-8 only by the locale, which the program does
 * not set. It is never freed. On a system that has none it is 0, which changes nothing. */
locale_t pz_utf8_locale(void);

#endif
