/* Natural order, and the parts of a path. */
#pragma once

#include <stdbool.h>

/* Like strcmp, but 2 comes before 10. Only equal strings compare equal. */
int pz_natural_compare(const char *a, const char *b);

/* For qsort and bsearch on an array of names, in the order of strcmp. */
int pz_compare_names(const void *a, const void *b);

/* The last part of a path. */
const char *pz_base_name(const char *path);

/* In any case. */
bool pz_name_ends_with(const char *path, const char *ending);
