/* Every way to place k knights that do not attack each other on m rows and n columns.
 *
 * A board is the cells of its knights in increasing order, each numbered row * n + column from 0.
 * Boards come in lexicographic order, in constant memory and time proportional to their number.
 *
 *     pz_knights_list *list;
 *     uint32_t knights[5];
 *     if (pz_knights_list_open(3, 3, 5, &list, &error) == PZ_OK)
 *         while (pz_knights_list_next(list, knights))
 *             use(knights);
 *     pz_knights_list_close(list);
 */
#ifndef PUZZLEDB_KNIGHTS_LIST_H
#define PUZZLEDB_KNIGHTS_LIST_H

#include <stdbool.h>
#include <stdint.h>

#include <puzzledb/error.h>

enum { PZ_KNIGHTS_LIST_MOST_CELLS = 10000 };

/* For one thread at a time. */
typedef struct pz_knights_list pz_knights_list;

/* Opens before board 1. With k = 0 the list has one board, and with more knights than fit it has
 * none. Fails with PZ_BAD_INPUT if m * n is above the limit; `*list` is NULL after any failure. */
PZ_API pz_status pz_knights_list_open(uint32_t m, uint32_t n, uint64_t k, pz_knights_list **list,
                                      pz_error *error);

/* NULL is allowed. */
PZ_API void pz_knights_list_close(pz_knights_list *list);

/* Writes the next board's k cells, or returns false at the end. A NULL list has no boards, and a
 * NULL `knights` skips the board. */
PZ_API bool pz_knights_list_next(pz_knights_list *list, uint32_t *knights);

/* Makes the next board the one with this number, from 1; past the last there is none. Any number
 * below 2^63 is accepted on boards up to 12x12, and on narrower ones that are not very long. On
 * others, one that would take too long to reach fails with PZ_BAD_INPUT and a message that gives
 * the limit. After a failure the list is at its start. */
PZ_API pz_status pz_knights_list_seek(pz_knights_list *list, uint64_t number, pz_error *error);

#endif
