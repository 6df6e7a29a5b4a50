/* The value of one selector key, such as `4,6,8..10` or `all`. */
#pragma once

#include "base/buffer.h"

enum { PZ_SPREADSHEET_DIGITS = 15 }; /* that a spreadsheet keeps of a number */

/* A number, or a word with an offset such as max-2. */
typedef struct {
    char word[16]; /* in lower case; empty for a number */
    int64_t number;
} pz_bound;

/* One item of a comma-separated value. A single number or word is a range with equal bounds. */
typedef struct {
    char word[80];        /* if a bound has a word, the whole item as text: "all", "0..max-2" */
    uint64_t first, last; /* otherwise its numbers: first <= last < 2^63 */
    pz_bound from, to;    /* set only with `word` */
} pz_term;

/* Empty if the key was not given. Ranges come first, sorted and disjoint; then distinct words. */
typedef struct {
    pz_term *terms;
    size_t count;
} pz_value;

/* A comma that was typed separates a list. One from a spreadsheet may be part of a number. */
typedef enum { PZ_FROM_COMMAND_LINE, PZ_FROM_CELL } pz_origin;

/* Replaces `value`, which starts as {0}. The message gives the cause but not the text. */
pz_status pz_value_parse(pz_value *value, const char *text, pz_origin origin, pz_error *error);

/* Whether one of the ranges of plain numbers holds this number. */
bool pz_value_contains(const pz_value *value, uint64_t number);

void pz_value_write(const pz_value *value, pz_buffer *text);
void pz_value_free(pz_value *value);

/* Reads a count of any length as a spreadsheet shows it (14,772,512 or 92.0), and replaces `count`
 * with its plain digits. 1.000 and 1,000 are a thousand, but refused if their mark is one of the
 * `decimal_marks` that the file may use. */
pz_status pz_count_parse(pz_buffer *count, const char *text, const char *decimal_marks,
                         pz_error *error);
