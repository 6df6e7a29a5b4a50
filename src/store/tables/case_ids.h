/* Finding the ids of stored cases. No solver's limit applies, and the cost follows the number of
 * stored cases and not the size of the selector. The caller holds a transaction. */
#pragma once

#include "puzzles/puzzle.h"
#include "store/ids.h"
#include "store/store.h"

/* The stored cases that match a selector, each once and in the order of their keys or ids. `wants`
 * is what the selector asks of each. Fails with PZ_BAD_INPUT if a range of ids has no case. */
pz_status pz_store_select_ids(pz_store *store, const pz_selector *selector, pz_ids *ids,
                              uint32_t *wants, pz_error *error);

/* The two steps of that for a puzzle whose cases are selected by id. */
pz_status pz_check_id_selector(const pz_selector *selector, pz_error *error);
pz_status pz_store_ids_in_range(pz_store *store, const pz_puzzle *puzzle, const pz_term *range,
                                pz_ids *ids, pz_error *error);

/* Reports damage if the indexes have more cases than a scan of the table finds. It needs no
 * transaction. */
pz_status pz_store_check_case_count(pz_store *store, pz_error *error);
