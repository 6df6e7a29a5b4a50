/* Helpers for the puzzles' parsers: scanning a line, and quoting part of it in a message. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define PZ_BLANKS " \t"
#define PZ_DIGITS "0123456789"

static inline const char *pz_skip(const char *text, const char *characters) {
    return text + strspn(text, characters);
}

static inline bool pz_is_blank(char character) {
    return character == ' ' || character == '\t';
}

/* For PZ_FAIL_AT. */
static inline size_t pz_column_of(const char *line, const char *at) {
    return (size_t)(at - line) + 1;
}

/* Where the UTF-8 character that `text` starts with ends. */
const char *pz_skip_character(const char *text);

/* Reads the digits that `text` starts with, if any, and returns where they end. A number too large
 * for `*value` is UINT64_MAX. */
const char *pz_scan_number(const char *text, uint64_t *value);

bool pz_is_negative(const char *text); /* it starts with a minus and a digit */
bool pz_is_number(const char *text);   /* it is digits, and nothing else */

/* Returned by value, so that pz_quote(...).text can be an argument of printf. */
typedef struct {
    char text[100];
} pz_quotation;

/* The text up to the first of `ends`, which may be "". A long one is cut between two characters,
 * and ends in "...". */
pz_quotation pz_quote(const char *text, const char *ends);
