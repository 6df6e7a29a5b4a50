/* The life of an SQLite connection, with the settings that every one of ours has. */
#include "store/connection.h"

#include <stdlib.h>

#include "base/checksum.h"
#include "base/memory.h"
#include "puzzles/puzzle.h"
#include "sched/machine.h"

/* SQL's row_checksum(value, ...), over integers, text and NULL. Databases store its values. */
static void row_checksum(sqlite3_context *context, int count, sqlite3_value **values) {
    uint64_t sum = 0;
    for (int i = 0; i < count; i++) {
        const int type = sqlite3_value_type(values[i]);
        sum = pz_checksum_word(sum, (uint64_t)type);
        if (type == SQLITE_TEXT) {
            const uint8_t *text = sqlite3_value_text(values[i]);
            if (!text) {
                sqlite3_result_error_nomem(context);
                return;
            }
            sum = pz_checksum_bytes(sum, (pz_bytes){text, (size_t)sqlite3_value_bytes(values[i])});
        } else {
            sum = pz_checksum_word(sum, (uint64_t)sqlite3_value_int64(values[i]));
        }
    }
    sqlite3_result_int64(context, (int64_t)sum);
}

/* SQL's fixed_by_turn(puzzle, n, solutions, distinct, is_quarter), for the rows of older formats.
 */
static void fixed_by_turn(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    const char *name = (const char *)sqlite3_value_text(values[0]);
    pz_case key = {.n = (uint32_t)sqlite3_value_int(values[1])};
    const pz_result result = {.solutions = (char *)sqlite3_value_text(values[2]),
                              .distinct = (char *)sqlite3_value_text(values[3])};
    pz_turns turns;
    if (name && result.distinct && pz_puzzle_named(name, &key.puzzle, &(pz_error){{0}}) == PZ_OK &&
        key.puzzle->turns && key.puzzle->turns(&key, &result, &turns))
        sqlite3_result_int64(context,
                             (int64_t)(sqlite3_value_int(values[4]) ? turns.quarter : turns.half));
}

/* SQL's lacking_wants(wants, field, ...), which is pz_result_lacks. */
static void lacking_wants(sqlite3_context *context, int count, sqlite3_value **values) {
    pz_result result = {0};
    for (int i = 1; i < count; i++)
        result.fields[i - 1] = sqlite3_value_type(values[i]) == SQLITE_NULL ? NULL : "";
    sqlite3_result_int64(context, pz_result_lacks(&result, (uint32_t)sqlite3_value_int(values[0])));
}

/* SQL's kind_produces(kind): the wants that its jobs satisfy, or 0 for an unknown kind. */
static void kind_produces(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    const char *name = (const char *)sqlite3_value_text(values[0]);
    const pz_job_kind *kind = name ? pz_job_kind_named(name) : NULL;
    sqlite3_result_int64(context, kind ? kind->produces : 0);
}

pz_store *pz_store_new(const pz_store_options *options) {
    pz_store *store = pz_xcalloc(1, sizeof *store);
    store->options = *options;
    store->options.path = store->path = pz_xstrdup(options->path);
    return store;
}

int pz_store_connect(pz_store *store, const char *name, bool create) {
    const int flags =
        SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (create ? SQLITE_OPEN_CREATE : 0);
    const int code = sqlite3_open_v2(name, &store->connection, flags, NULL);
    if (code != SQLITE_OK)
        return sqlite3_extended_errcode(store->connection);
    sqlite3 *connection = store->connection;
    sqlite3_extended_result_codes(connection, 1);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_DQS_DDL, 0, NULL);

    /* Otherwise a statement whose values might suit a partial index is recompiled at every use. */
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_QPSG, 1, NULL);
    static const struct {
        const char *name;
        int arguments;
        void (*call)(sqlite3_context *context, int count, sqlite3_value **values);
    } functions[] = {{"row_checksum", -1, row_checksum},
                     {"fixed_by_turn", 5, fixed_by_turn},
                     {"kind_produces", 1, kind_produces},
                     {"lacking_wants", 1 + PZ_FIELD_COUNT, lacking_wants}};
    int added = SQLITE_OK;
    for (size_t i = 0; i < PZ_COUNT_OF(functions) && added == SQLITE_OK; i++)
        added = sqlite3_create_function(connection, functions[i].name, functions[i].arguments,
                                        SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL, functions[i].call,
                                        NULL, NULL);
    return added;
}

void pz_store_close(pz_store *store) {
    if (!store)
        return;
    for (size_t i = 0; i < store->prepared_count; i++)
        sqlite3_finalize(store->prepared[i].statement);
    sqlite3_close_v2(store->connection);
    free(store->prepared);
    free(store->path);
    free(store);
}

const char *pz_store_path(const pz_store *store) {
    return store->path;
}

uint64_t pz_store_memory(pz_store *store) {
    if (!store->options.memory)
        store->options.memory = pz_machine_memory();
    return store->options.memory < INT64_MAX ? store->options.memory : INT64_MAX; /* for SQL */
}

sqlite3 *pz_store_connection(pz_store *store) {
    return store->connection;
}
