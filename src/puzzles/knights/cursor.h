/* The one way to read a knights list, whether it is stored or comes from the solver. */
#ifndef PZ_PUZZLES_KNIGHTS_CURSOR_H
#define PZ_PUZZLES_KNIGHTS_CURSOR_H

#include "base/stop.h"
#include "puzzles/chunk.h"

typedef struct pz_cursor pz_cursor;

/* Opens before board 1. The boards come from `chunks` if that is not NULL and the record is
 * `listed`, and else from the solver. Borrows all its arguments until it is closed. */
pz_status pz_cursor_open(const pz_record *record, pz_chunk_source *chunks, const pz_stop *stop,
                         pz_cursor **cursor, pz_error *error);
void pz_cursor_close(pz_cursor *cursor); /* takes NULL too */

/* Makes the next board the one with this number, from 1. It may lie behind, or past the end. */
pz_status pz_cursor_seek(pz_cursor *cursor, uint64_t number, pz_error *error);

/* Steps to the next board; `*found` is false at the end. A chunk that is damaged, misplaced or
 * missing gives PZ_FAILED before any of its boards. */
pz_status pz_cursor_next(pz_cursor *cursor, bool *found, pz_error *error);

/* Of the board that was last found. The text is its rows of K, A and _, joined by '/', and is valid
 * until the cursor moves. */
uint64_t pz_cursor_number(const pz_cursor *cursor);
const char *pz_cursor_text(pz_cursor *cursor);

#endif
