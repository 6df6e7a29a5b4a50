/* The lock that allows a database one cruncher at a time.
 *
 * It is a lock on bytes of the database file itself, past those that SQLite locks, so it holds
 * through any link or path, from any host that SQLite's own locks reach, and ends with the process.
 * The length of the locked range is the holder's process id. */
#pragma once

#include "base/buffer.h"
#include "store/tables/heartbeat.h"

/* Both open the file again, and closing it drops SQLite's locks: so neither they nor
 * pz_lock_release may be called within a transaction. */

/* Fails, saying who has it, if another process does. */
pz_status pz_lock_take(pz_store *store, int *lock, pz_error *error);

/* The holder's process id, or 0 if there is none. */
pz_status pz_lock_holder(const pz_store *store, int64_t *pid, pz_error *error);

/* -1 is allowed. */
void pz_lock_release(int lock);

/* "process 4711 on orion since 22:15" */
void pz_lock_describe(const pz_heartbeat *holder, pz_buffer *text);
