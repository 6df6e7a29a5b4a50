/* Counting the solutions in which given columns have their queens in the top half. */
#ifndef PZ_CORE_QUEENS_COUNT_H
#define PZ_CORE_QUEENS_COUNT_H

#include "core/queens/join.h"
#include "core/queens/quadrant.h"

/* A part of a half's placements: those in which, of the `rows` nearest the middle, just the rows
 * `left` have their queens on the left. With no rows it is all of them. */
typedef struct {
    pz_line_set rows, left;
} pz_queens_slice;

/* The caller sets the first four members and zeroes the rest, which is memory to be reused. */
typedef struct {
    uint32_t n; /* at least 2 */
    pz_queens_slice top_slice, bottom_slice;
    pz_queens_joiner joiner;
    pz_quadrant quadrants[3][2][2]; /* by form, bottom and right */
    pz_words tops, bottoms;
} pz_queens_counter;

/* Adds the share of one division of the columns to `*solutions`. `left` and `right` are the
 * columns of the top half on each side, n / 2 in all. The shares of all divisions and all pairs of
 * slices make the count. On an even board, only a `left` without the outermost column has one. */
pz_status pz_queens_count_division(pz_queens_counter *counter, pz_line_set left, pz_line_set right,
                                   uint64_t *solutions, pz_error *error);
void pz_queens_counter_free(pz_queens_counter *counter);

#endif
