/* Prints boards in the judge's format, at the speed of memory. */
#pragma once

#include <stdio.h>

#include "puzzles/knights/cursor.h"

/* Of one board, with the empty line before it. */
static inline size_t pz_printed_size(uint32_t m, uint32_t n) {
    return 1 + m * (2 * (size_t)n + 1);
}

/* Prints the heading, and then the cursor's next `limit` boards. Prints nothing if the first of
 * them cannot be read, and ends early at a write error, which the caller must check for. */
pz_status pz_print_boards(pz_cursor *cursor, const char *heading, uint64_t limit, FILE *out,
                          pz_error *error);
