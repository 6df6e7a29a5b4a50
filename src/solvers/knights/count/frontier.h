/* The frontier (transfer matrix) method for one board width, compiled into lists of steps. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/stop.h"

enum {
    PZ_FRONTIER_MAX_WIDTH = 22,
    PZ_FRONTIER_PROGRAMS = 3, /* for the top row, the second row, and every other row */
    PZ_SOURCES_AHEAD = 1024,  /* valid sources that follow any program, for a kernel to prefetch */
};

/* Slots hold polynomials in x. A step is: sum = without + x * with. `sum` may be either operand. */
typedef struct {
    uint16_t sum, without, with;
} pz_step;

/* A group copies one polynomial of the input table into each of its slots, and runs its steps. Its
 * slots lie in the output table, where the first `outputs` of them remain as its results. The next
 * group's slots start right after those. */
typedef struct {
    uint32_t steps;
    uint16_t slots, outputs;
} pz_group;

/* Adds half a row on top of the board. The groups use the steps and the sources in order. */
typedef struct {
    const pz_group *groups;
    const pz_step *steps;
    const uint32_t *sources; /* for each slot, a position in the input table */
    size_t group_count, step_count;
} pz_half_program;

/* Reads a table of `inputs` states and leaves the inputs of the program for the row above. The
 * empty state is first in every table. */
typedef struct {
    pz_half_program halves[2]; /* in running order */
    uint32_t inputs;
} pz_row_program;

typedef struct {
    uint32_t states;                 /* between two rows, with mirror images counted once */
    uint32_t half_states;            /* between the halves of a row */
    uint32_t group_nodes;            /* in the largest group; no group has more slots */
    uint32_t groups, steps, sources; /* of all the programs together */
} pz_frontier_size;

typedef struct {
    uint32_t width;
    pz_frontier_size size;
    pz_row_program rows[PZ_FRONTIER_PROGRAMS];
    void *pages;
} pz_frontier;

/* These build nothing. The width is from 1 to PZ_FRONTIER_MAX_WIDTH. */
pz_frontier_size pz_frontier_measure(uint32_t width);
uint64_t pz_frontier_bytes(uint32_t width);
double pz_frontier_seconds(uint32_t width);

/* The frontier may be freed even if this fails. While it runs it takes more than the bytes above,
 * but less in addition than any pass does. */
pz_status pz_frontier_build(pz_frontier *frontier, uint32_t width, const pz_stop *stop,
                            pz_error *error);
void pz_frontier_free(pz_frontier *frontier);
