/* Looking a word up, whatever its case. A list of words ends with NULL. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PZ_NOT_FOUND = -1 };

/* Whether the first `length` bytes of `text` are the whole of `word`. */
bool pz_is_word(const char *text, size_t length, const char *word);

/* The index of the first such word in the list, or PZ_NOT_FOUND. */
int32_t pz_find_word(const char *text, size_t length, const char *const *words);

bool pz_is_one_of(const char *text, const char *const *words);
