/* The name of a test or an output, split into its folders and the spellings of its base name. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { PZ_SPELLING_STEM, PZ_SPELLING_KEY, PZ_SPELLING_BASE, PZ_SPELLINGS };

typedef struct {
    char *text, *key;     /* which the other strings but the stem point into */
    const char **folders; /* the outermost first */
    uint32_t depth;
    char *stem;
    const char *spellings[PZ_SPELLINGS]; /* of 03_output.txt: "3-", "03_input" and "03_output" */
    bool has_role_word;                  /* such as "input" or "output" */
    bool is_from_handout;                /* as 1.ans is if 1.in lies beside it */
} pz_parsed_name;

pz_parsed_name pz_parse_name(const char *name);
void pz_parsed_name_free(pz_parsed_name *name);

/* The words and numbers of a base name or a folder, in lower case and with no leading zeros. Words
 * that only say that this is a test, or which side of one, are left out. */
char *pz_find_stem(const char *text, bool *has_role_word);
