/* Knights that do not attack each other, on a board of m rows and n columns: how many fit, and in
 * how many ways.
 *
 * Counts are exact, and given as decimal strings that the caller releases with free(). These cases
 * can be counted, with either side up to 1,000,000; any other is PZ_BAD_INPUT:
 *
 *     any board                K <= 15, or K at or above the maximum
 *     shorter side up to 22    K <= 50, and any K on up to 10,000 cells
 *
 * The functions work on the calling thread, and may be called from several at once. Time and
 * memory grow steeply with the shorter side: every K of 18x18 takes minutes and under 1 GiB, and of
 * 22x22 hours and 20 GiB. K = 15 on a wider board takes 25 GiB, and K = 50 on a long board 22 wide
 * 56 GiB. If the memory cannot be allocated, the status is PZ_FAILED. */
#ifndef PUZZLEDB_KNIGHTS_H
#define PUZZLEDB_KNIGHTS_H

#include <stddef.h>
#include <stdint.h>

#include <puzzledb/error.h>

/* The most knights that fit, on a board of any size. */
PZ_API uint64_t pz_knights_maximum(uint32_t m, uint32_t n);

/* The ways to place k knights. On failure `*solutions` is NULL. */
PZ_API pz_status pz_knights_count(uint32_t m, uint32_t n, uint64_t k, char **solutions,
                                  pz_error *error);

/* The same for `count` values of K from `first_k` on, in about the time of the slowest alone. Fills
 * in solutions[0] to solutions[count - 1], which are all NULL on failure. */
PZ_API pz_status pz_knights_counts(uint32_t m, uint32_t n, uint64_t first_k, size_t count,
                                   char **solutions, pz_error *error);

#endif
