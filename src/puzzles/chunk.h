/* A stored board list is a run of chunks, each a zlib stream that decodes alone. */
#pragma once

#include "puzzles/case.h"

typedef struct {
    uint64_t first_board; /* from 1 */
    uint64_t boards;
    const char *encoding;
    pz_bytes data;
} pz_chunk;

/* Where the chunks of stored lists come from. */
typedef struct pz_chunk_source pz_chunk_source;
struct pz_chunk_source {
    /* Gives the record's last chunk that starts at or before `board` (from 1), valid until the next
     * call, or fails if there is none. The chunk is as found: the caller checks it. */
    pz_status (*read)(pz_chunk_source *source, const pz_record *record, uint64_t board,
                      pz_chunk *chunk, pz_error *error);
};
