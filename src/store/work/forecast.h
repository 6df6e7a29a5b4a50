/* The forecast: how much work is left. The caller holds a transaction. */
#pragma once

#include "store/store.h"

typedef struct {
    uint64_t cases; /* that are not done */
    double
        seconds; /* of processor time: what their jobs have left, and the counts that will follow */
    bool lists_follow; /* of a size, and so of a time, that is unknown until they are counted */
} pz_forecast;

/* For one input, or for the whole database if `input_id` is 0. Reads every such case. */
pz_status pz_store_forecast(pz_store *store, int64_t input_id, pz_forecast *forecast,
                            pz_error *error);
