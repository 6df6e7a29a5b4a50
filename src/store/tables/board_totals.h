/* Keeping the table behind the knight_totals view true. A board is its m and n, packed as an id. */
#ifndef PZ_STORE_TABLES_BOARD_TOTALS_H
#define PZ_STORE_TABLES_BOARD_TOTALS_H

#include "puzzles/case.h"
#include "store/ids.h"
#include "store/store.h"

/* Notes the board of a case whose count is saved or deleted. Other puzzles' are passed over. */
void pz_boards_add(pz_ids *boards, const pz_case *key);

/* The case that is the board with no knights. */
pz_case pz_board_case(int64_t board);

/* Makes the totals of these boards true. */
pz_status pz_store_refresh_totals(pz_store *store, pz_ids *boards, pz_error *error);

/* Adds the boards whose total is wrong, is missing, or should not be there. */
pz_status pz_store_find_wrong_totals(pz_store *store, pz_ids *boards, pz_error *error);

#endif
