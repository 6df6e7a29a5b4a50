/* How judge systems name their tests. Paths are relative to a package, with '/' between parts. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    PZ_ROLE_OTHER,   /* a statement, a source, a hidden file */
    PZ_ROLE_UNCLEAR, /* an input only if its content says so: boards.txt, night.csv */
    PZ_ROLE_INPUT,
    PZ_ROLE_ANSWER,
} pz_role;

pz_role pz_name_role(const char *path);

/* Whether a folder of this name never holds tests: __MACOSX, .git, a validator's invalid inputs. */
bool pz_is_skipped_folder(const char *folder);

/* What an input and its answers have in common: they belong together if their keys are equal. The
 * caller frees it. */
char *pz_name_key(const char *path);

/* Among the answers to one input, the lowest rank is preferred: .ans before .out. */
uint32_t pz_answer_rank(const char *path);

/* The answer's name for an input that came with none. The caller frees it. */
char *pz_answer_name(const char *input);

/* The usual names for an input's answer, best first, for `index` from 0 until it gives NULL. The
 * caller frees each. */
char *pz_answer_candidate(const char *input, uint32_t index);

/* Like strcmp, but 2 comes before 10. Only equal strings compare equal. */
int pz_natural_compare(const char *a, const char *b);

/* The last part of a path. */
const char *pz_base_name(const char *path);

/* In any case. */
bool pz_name_ends_with(const char *path, const char *ending);
