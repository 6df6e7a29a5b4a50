/* The frontier method for one board width, compiled into straight-line programs. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/stop.h"

enum {
    PZ_FRONTIER_MAX_WIDTH = 18,
    PZ_FRONTIER_PROGRAMS = 3, /* for the top row, the second, and every other */
    PZ_STEPS_AHEAD = 8,       /* valid steps that follow any program, for a kernel to look at */
};

/* Slots hold polynomials in x. A step is: sum = without + x * with. `sum` may be either operand. */
typedef struct {
    uint32_t sum, without, with;
} pz_step;

/* Adds one row on top of the board. It takes the polynomials of states 0 to inputs - 1, and leaves
 * those of the next program's inputs, each in the slot of its number. State 0 is the empty one. */
typedef struct {
    const pz_step *steps;
    size_t step_count;
    uint32_t inputs;
    uint32_t *renamed; /* what each slot was called in the program before: a permutation */
} pz_row_program;

typedef struct {
    uint32_t states; /* between two rows, mirror images counted once */
    uint32_t slots;  /* polynomials alive at once */
    uint32_t steps;  /* of all the programs together */
} pz_frontier_size;

typedef struct {
    uint32_t width;
    pz_frontier_size size;
    pz_row_program rows[PZ_FRONTIER_PROGRAMS];
    void *pages;
} pz_frontier;

/* These build nothing. The bytes include what is needed only while building. */
pz_frontier_size pz_frontier_measure(uint32_t width);
uint64_t pz_frontier_bytes(uint32_t width);
double pz_frontier_seconds(uint32_t width);

/* The width is from 1 to PZ_FRONTIER_MAX_WIDTH. The frontier may be freed even if this fails. */
pz_status pz_frontier_build(pz_frontier *frontier, uint32_t width, const pz_stop *stop,
                            pz_error *error);
void pz_frontier_free(pz_frontier *frontier);
