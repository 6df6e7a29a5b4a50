/* UTF-8 decoding, one character at a time. */
#pragma once

#include <locale.h>

#include "base/buffer.h"

/* The code of a byte that is not part of valid UTF-8. It is past the last code point. */
enum { PZ_INVALID_BYTE = 0x110000 };

typedef struct {
    uint32_t code;
    pz_bytes bytes;
} pz_character;

/* Takes a character or an invalid byte from the front of `text`. Returns false at its end. */
bool pz_utf8_take(pz_bytes *text, pz_character *taken);

/* Whether this is a continuation byte. */
static inline bool pz_utf8_continues(char byte) {
    return ((uint8_t)byte & 0xc0) == 0x80;
}

/* For uselocale, around library calls that take their encoding from the locale, which the program
 * does not set. It is never freed. */
locale_t pz_utf8_locale(void);
