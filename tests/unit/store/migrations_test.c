#include <stdio.h>
#include <unistd.h>

#include "store/loader.h"
#include "store/migrations.h"
#include "store/statement.h"
#include "unit/unit.h"

static char path[32];

/* A database of the current format with one input of one case. */
static int open_database(void **state) {
    snprintf(path, sizeof path, "/tmp/puzzledb-test-XXXXXX");
    close(mkstemp(path));
    pz_error error;
    pz_store *store;
    assert_ok(
        pz_store_open(&(pz_store_options){path, PZ_STORE_CREATE, NULL, true}, &store, &error));
    pz_loader *loader = pz_loader_new(store);
    uint64_t added;
    assert_ok(pz_store_begin_write(store, &error));
    assert_ok(
        pz_loader_begin(loader, &(pz_input){.dataset = "d", .name = "n", .cases = 1}, &error));
    assert_ok(pz_loader_add(loader, &(pz_case){.puzzle = &pz_queens_puzzle, .n = 8}, PZ_WANT_COUNT,
                            NULL, &error));
    assert_ok(pz_store_end(store, pz_loader_finish(loader, &added, &error), &error));
    pz_loader_free(loader);
    *state = store;
    return 0;
}

static int close_database(void **state) {
    pz_store_close(*state);
    return unlink(path);
}

static int64_t ask(pz_store *store, const char *sql) {
    pz_error error;
    int64_t answer;
    assert_ok(pz_store_integer(store, sql, PZ_NO_VALUES, &answer, &error));
    return answer;
}

/* The real migrations, and then these two. */
static pz_status migrate_further(pz_store *store, const char *next, const char *last,
                                 pz_error *error) {
    const char *scripts[64];
    memcpy(scripts, pz_migrations, pz_migration_count * sizeof *scripts);
    scripts[pz_migration_count] = next;
    scripts[pz_migration_count + 1] = last;
    return pz_store_migrate(store, scripts, pz_migration_count + 1 + (last != NULL), error);
}

static const char add_note[] =
    "ALTER TABLE input ADD COLUMN note TEXT; UPDATE input SET note = 'x'";
static const char count_notes[] =
    "SELECT count(*) FROM pragma_table_info('input') WHERE name = 'note'";

static void a_new_migration_is_applied_once_and_keeps_the_data(void **state) {
    pz_error error;
    assert_ok(migrate_further(*state, add_note, NULL, &error));
    assert_ok(migrate_further(*state, add_note, NULL, &error));
    assert_int_equal(ask(*state, "PRAGMA user_version"), pz_migration_count + 1);
    assert_int_equal(ask(*state, "SELECT count(*) FROM input WHERE note = 'x'"), 1);
    assert_int_equal(ask(*state, "SELECT n FROM queens"), 8);
    assert_int_equal(ask(*state, "PRAGMA foreign_keys"), 1);

    pz_store *older_program;
    assert_fails(pz_store_open(&(pz_store_options){.path = path}, &older_program, &error),
                 PZ_BAD_INPUT, "from a newer puzzledb");
}

static void a_migration_that_fails_halfway_changes_nothing(void **state) {
    pz_error error;
    assert_fails(
        migrate_further(*state, add_note, "DELETE FROM input_case; SELECT nonsense", &error),
        PZ_FAILED, "nothing was changed");
    assert_int_equal(ask(*state, "PRAGMA user_version"), pz_migration_count);
    assert_int_equal(ask(*state, count_notes), 0);
    assert_int_equal(ask(*state, "SELECT count(*) FROM input_case"), 1);
    assert_ok(migrate_further(*state, add_note, NULL, &error));
    assert_int_equal(ask(*state, count_notes), 1);
}

static void a_migration_that_breaks_a_reference_changes_nothing(void **state) {
    pz_error error;
    assert_fails(migrate_further(*state, "DELETE FROM input", NULL, &error), PZ_FAILED,
                 "reference");
    assert_int_equal(ask(*state, "SELECT count(*) FROM input_cases"), 1);
}

static void rebuilding_a_table_does_not_cascade(void **state) {
    pz_error error;
    assert_ok(migrate_further(*state,
                              "CREATE TABLE saved AS SELECT * FROM input; DELETE FROM input;"
                              "INSERT INTO input SELECT * FROM saved; DROP TABLE saved",
                              NULL, &error));
    assert_int_equal(ask(*state, "SELECT count(*) FROM input_cases"), 1);
}

#define WITH_DATABASE(test) cmocka_unit_test_setup_teardown(test, open_database, close_database)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_DATABASE(a_new_migration_is_applied_once_and_keeps_the_data),
        WITH_DATABASE(a_migration_that_fails_halfway_changes_nothing),
        WITH_DATABASE(a_migration_that_breaks_a_reference_changes_nothing),
        WITH_DATABASE(rebuilding_a_table_does_not_cascade),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
