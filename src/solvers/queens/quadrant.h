/* The placements of queens in one quadrant of the board, grouped by the rows that they take. */
#pragma once

#include <puzzledb/queens.h>

#include "solvers/queens/kernel.h"

/* A quadrant's rows and columns are numbered outward from the middle of the board, so that a set
 * of them reads the same after any reflection. An odd board's middle row and column are in no
 * quadrant, unless one takes the cross: they are then its lines number n / 2. */
typedef uint32_t pz_line_set;

typedef enum {
    PZ_QUADRANT_PLAIN,
    PZ_QUADRANT_BESIDE_CENTRE, /* a queen on the centre square has the long diagonals */
    PZ_QUADRANT_WITH_CROSS,    /* but not the centre square */
    PZ_QUADRANT_FORMS
} pz_quadrant_form;

typedef struct {
    bool bottom, right;
    pz_quadrant_form form;
    pz_line_set columns;      /* each has a queen */
    pz_line_set rows_allowed; /* only these may have one */
    pz_line_set rows_needed;  /* and these must */
} pz_quadrant_shape;

typedef struct {
    uint32_t first, count;
} pz_word_range;

/* Starts as {0}. */
typedef struct {
    pz_quadrant_shape shape;
    pz_words words;
    pz_word_range *by_rows;
} pz_quadrant;

/* The bits of a word: one for each diagonal that runs through more than one quadrant. */
uint32_t pz_quadrant_bits(uint32_t n);

/* Does nothing if the quadrant has this shape already. After a failure it can only be freed. */
pz_status pz_quadrant_fill(pz_quadrant *quadrant, uint32_t n, pz_quadrant_shape shape,
                           pz_queens_tools *tools, pz_error *error);
void pz_quadrant_free(pz_quadrant *quadrant);

/* `rows` are as many as the columns, and agree with the shape. */
static inline pz_word_span pz_quadrant_placements(const pz_quadrant *quadrant, pz_line_set rows) {
    return (pz_word_span){quadrant->words.at + quadrant->by_rows[rows].first,
                          quadrant->by_rows[rows].count};
}
