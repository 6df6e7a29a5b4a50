#include "store/migrations.h"
#include "unit/store/database.h"
#include "unit/unit.h"

/* The real migrations, and then these two. */
static pz_status migrate_further(pz_store *store, const char *next, const char *last,
                                 pz_error *error) {
    const char *scripts[64];
    memcpy(scripts, pz_migrations, pz_migration_count * sizeof *scripts);
    scripts[pz_migration_count] = next;
    scripts[pz_migration_count + 1] = last;
    assert_int_equal(pz_store_begin_write(store, error), PZ_OK);
    const size_t count = pz_migration_count + 1 + (last != NULL);
    return pz_store_end(store, pz_store_migrate(store, scripts, count, error), error);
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
    assert_fails(
        pz_store_open(&(pz_store_options){.path = pz_store_path(*state)}, &older_program, &error),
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

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_DATABASE(a_new_migration_is_applied_once_and_keeps_the_data),
        WITH_DATABASE(a_migration_that_fails_halfway_changes_nothing),
        WITH_DATABASE(a_migration_that_breaks_a_reference_changes_nothing),
        WITH_DATABASE(rebuilding_a_table_does_not_cascade),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
