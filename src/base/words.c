#include "base/words.h"

#include <string.h>
#include <strings.h>

bool pz_is_word(const char *text, size_t length, const char *word) {
    return strlen(word) == length && strncasecmp(text, word, length) == 0;
}

int32_t pz_find_word(const char *text, size_t length, const char *const *words) {
    for (int32_t i = 0; words[i]; i++)
        if (pz_is_word(text, length, words[i]))
            return i;
    return PZ_NOT_FOUND;
}

bool pz_is_one_of(const char *text, const char *const *words) {
    return pz_find_word(text, strlen(text), words) != PZ_NOT_FOUND;
}
