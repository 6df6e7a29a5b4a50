/* The figures that `status` shows. The caller holds a transaction. */
#ifndef PZ_STORE_STATS_H
#define PZ_STORE_STATS_H

#include "store/tables/inputs.h"
#include "table/table.h"

/* Each is a small table. */
typedef enum {
    PZ_STATS_PUZZLES,    /* their cases by state */
    PZ_STATS_DATASETS,   /* their inputs, and the cases of those by state */
    PZ_STATS_FAILURES,   /* the first of the failed jobs */
    PZ_STATS_MISMATCHES, /* the first rows of the view, with long answers cut short */
} pz_stats_table;

enum { PZ_MAX_EXAMPLES = 10 }; /* of failures and of mismatches */

/* Cases count as running only if the last bulletin is `current`. */
pz_status pz_store_write_stats(pz_store *store, pz_stats_table stats, bool current,
                               pz_table_format format, FILE *out, pz_error *error);

/* In one dataset, or in all for NULL. */
pz_status pz_store_count_mismatches(pz_store *store, const char *dataset, uint64_t *count,
                                    pz_error *error);

pz_status pz_store_count_input_mismatches(pz_store *store, const pz_input *input, uint64_t *count,
                                          pz_error *error);

pz_status pz_store_count_inputs(pz_store *store, uint64_t *count, pz_error *error);

#endif
