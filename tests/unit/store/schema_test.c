#include "base/buffer.h"
#include "store/schema.h"
#include "store/statement.h"
#include "unit/store/database.h"
#include "unit/unit.h"

static void add_fault(void *faults, const char *fault) {
    pz_buffer_printf(faults, "%.*s\n", (int)strcspn(fault, ";"), fault);
}

static void assert_faults(pz_store *store, const char *expected) {
    pz_error error;
    pz_buffer faults = {0};
    assert_ok(pz_store_check_schema(store, add_fault, &faults, &error));
    assert_string_equal(pz_buffer_text(&faults), expected);
    pz_buffer_free(&faults);
}

static void users_own_objects_are_no_fault(void **state) {
    pz_error error;
    assert_faults(*state, "");
    assert_ok(pz_store_script(
        *state, "CREATE VIEW mine AS SELECT 1; CREATE INDEX by_host ON job (host); ANALYZE; VACUUM",
        &error));
    assert_faults(*state, "");
}

static void views_and_indexes_are_restored_but_not_tables(void **state) {
    pz_error error;
    assert_ok(pz_store_script(*state,
                              "DROP INDEX case_by_job; ALTER TABLE unit ADD COLUMN note TEXT;"
                              "DROP VIEW queens; CREATE VIEW queens AS SELECT 9 AS n",
                              &error));
    assert_faults(*state, "the table unit is not defined as in its format\n"
                          "the index case_by_job is missing\n"
                          "the view queens is not defined as in its format\n");
    assert_ok(pz_store_restore_schema(*state, "case_by_job", &error));
    assert_int_equal(ask(*state, "SELECT n FROM queens"), 9);
    assert_ok(pz_store_restore_schema(*state, NULL, &error));
    assert_int_equal(ask(*state, "SELECT n FROM queens"), 8);
    assert_faults(*state, "the table unit is not defined as in its format\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_DATABASE(users_own_objects_are_no_fault),
        WITH_DATABASE(views_and_indexes_are_restored_but_not_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
