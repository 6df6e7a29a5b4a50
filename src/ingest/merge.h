/* Ingesting another puzzledb database: its datasets, its results and its saved units. */
#pragma once

#include "base/buffer.h"
#include "store/store.h"

typedef struct {
    const char *dataset; /* takes the place of every dataset's name; or NULL */
    bool replace;        /* other content may take a known name */
    int64_t last_input;  /* the inputs with a larger id were stored by this command */
    pz_buffer *log;      /* gets a line for each disagreement */
} pz_merge_options;

typedef struct {
    uint64_t inputs, new_cases, new_results, new_units, disagreements;
    bool searches_gain; /* a search has no fixed units to count */
} pz_merge_summary;

/* Both stores are as pz_store_open_to_merge leaves them, and this ends the transaction of `from`. A
 * result that disagrees is reported, counted and left as it was; the status is still PZ_OK. Adds
 * to the summary. */
pz_status pz_merge(pz_store *into, pz_store *from, const pz_merge_options *options,
                   pz_merge_summary *summary, pz_error *error);
