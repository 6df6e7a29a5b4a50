/* Keeping the table behind the knight_totals view true. */
#ifndef PZ_STORE_BOARD_TOTALS_H
#define PZ_STORE_BOARD_TOTALS_H

#include "puzzles/case.h"
#include "store/store.h"

/* After these records' counts have been saved or deleted. Other puzzles' are passed over. */
pz_status pz_store_refresh_totals(pz_store *store, pz_record *const *records, size_t count,
                                  pz_error *error);

/* The sum of a board's stored counts over every K, which the caller frees; NULL if one is unknown.
 */
pz_status pz_store_add_up_board(pz_store *store, uint32_t m, uint32_t n, char **sum,
                                pz_error *error);

#endif
