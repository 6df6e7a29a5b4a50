/* Transactions, and waiting for SQLite's file locks.
 *
 * With a rollback journal a writer needs the file to itself, and while it waits for readers to
 * leave, SQLite keeps new ones out. Behind one long reader it would lock everybody out. So a writer
 * tries for about 20 ms, which lets short readers drain, and then unlocks and sleeps. A reader
 * holds no lock while it waits, so it just waits. */
#include <assert.h>
#include <stdio.h>

#include "base/clock.h"
#include "store/connection.h"
#include "store/statement.h"

static const double WRITER_ATTEMPT = 0.02, WRITER_PAUSE = 0.08, POLL = 0.002, LONG_WAIT = 3;

static void report_long_wait(pz_store *store) {
    if (store->wait_reported || store->options.quiet ||
        pz_clock_now() - store->waiting_since < LONG_WAIT)
        return;
    store->wait_reported = true;
    fputs("Waiting for another program to finish with the database.\n", stderr);
}

int pz_store_on_busy(void *context, int earlier_calls) {
    pz_store *store = context;
    if (store->attempt_ends > 0) {
        if (pz_clock_now() > store->attempt_ends)
            return 0;
    } else {
        if (earlier_calls == 0)
            store->waiting_since = pz_clock_now();
        if (pz_stop_raised(store->options.stop))
            return 0;
        report_long_wait(store);
    }
    pz_clock_sleep(POLL);
    return 1;
}

pz_status pz_store_begin_read(pz_store *store, pz_error *error) {
    return pz_store_execute(store, "BEGIN", PZ_NO_VALUES, error);
}

pz_status pz_store_try_begin_write(pz_store *store, bool *begun, pz_error *error) {
    *begun = store->migration_uncommitted;
    if (*begun)
        return PZ_OK;
    if (sqlite3_db_readonly(store->connection, "main") == 1)
        return pz_store_error(store, SQLITE_READONLY, error);
    assert(sqlite3_get_autocommit(store->connection));
    store->attempt_ends = pz_clock_now() + WRITER_ATTEMPT;
    const int code = sqlite3_exec(store->connection, "BEGIN EXCLUSIVE", NULL, NULL, NULL);
    store->attempt_ends = 0;
    *begun = code == SQLITE_OK;
    return *begun || (code & 0xff) == SQLITE_BUSY ? PZ_OK : pz_store_error(store, code, error);
}

pz_status pz_store_begin_write(pz_store *store, pz_error *error) {
    store->waiting_since = pz_clock_now();
    for (;;) {
        bool begun;
        PZ_TRY(pz_store_try_begin_write(store, &begun, error));
        if (begun)
            return PZ_OK;
        PZ_TRY(pz_stop_check(store->options.stop, error));
        report_long_wait(store);
        pz_clock_sleep(WRITER_PAUSE);
    }
}

/* A statement left in mid-result would keep the file locked. */
static void reset_statements(pz_store *store) {
    for (size_t i = 0; i < store->prepared_count; i++)
        sqlite3_reset(store->prepared[i].statement);
}

void pz_store_rollback(pz_store *store) {
    reset_statements(store);
    /* If this fails, the journal stays, and the next connection rolls back. */
    if (!sqlite3_get_autocommit(store->connection))
        sqlite3_exec(store->connection, "ROLLBACK", NULL, NULL, NULL);
}

pz_status pz_store_end(pz_store *store, pz_status status, pz_error *error) {
    assert(!store->migration_uncommitted || status != PZ_OK);
    if (status == PZ_OK) {
        reset_statements(store);
        status = pz_store_execute(store, "COMMIT", PZ_NO_VALUES, error);
    }
    if (status != PZ_OK)
        pz_store_rollback(store);
    return status;
}
