/* A scan of every case of a database, damaged ones too, in batches. */
#pragma once

#include "puzzles/chunk.h"
#include "store/store.h"

typedef struct {
    pz_record record;
    bool valid;   /* the row agrees with its checksum */
    bool planned; /* it is marked done if it is, and otherwise waits on an unfinished job */
} pz_scanned;

/* Checks the row's consistency, and its result against the puzzle's rules. Returns PZ_DISAGREES
 * with the first fault. */
pz_status pz_scanned_verify(const pz_scanned *scanned, pz_chunk_source *chunks, pz_error *error);

/* May take ownership of the record's result. */
typedef pz_status pz_case_visitor(void *context, pz_scanned *scanned, pz_error *error);

/* In order of id. Outside a transaction, no lock is held while `visit` runs. */
pz_status pz_store_scan_cases(pz_store *store, pz_case_visitor *visit, void *context,
                              pz_error *error);
