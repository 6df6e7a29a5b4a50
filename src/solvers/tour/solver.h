/* The fast solver of tours. */
#pragma once

#include <stddef.h>

#include <puzzledb/tour.h>

#include "base/isa.h"
#include "base/stop.h"

/* Starts as {.isa = ...}, and keeps its memory from one board to the next. */
typedef struct {
    pz_isa isa;
    const pz_stop *stop;
    void *memory;
    size_t size;
} pz_tour_solver;

/* The board must be valid. */
pz_status pz_tour_solver_run(pz_tour_solver *solver, const pz_tour_board *board, pz_tour_path *path,
                             pz_error *error);
void pz_tour_solver_free(pz_tour_solver *solver);

/* For a board with this many knights: the typical processor time, and the peak memory. */
double pz_tour_seconds(uint32_t knights, pz_isa isa);
uint64_t pz_tour_memory(uint32_t knights);
