/* Knights that do not attack each other, on a board of m rows and n columns: how many fit, and in
 * how many ways. */
#ifndef PUZZLEDB_KNIGHTS_H
#define PUZZLEDB_KNIGHTS_H

#include <stdint.h>

#include <puzzledb/error.h>

/* The most knights that fit. */
PZ_API uint64_t pz_knights_maximum(uint32_t m, uint32_t n);

#endif
