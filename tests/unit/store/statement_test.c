#include <sys/wait.h>
#include <unistd.h>

#include "store/statement.h"
#include "unit/store/database.h"
#include "unit/unit.h"

/* To read a blob as text, SQLite must allocate room for a terminator. */
static int exit_status_of_reading(pz_store *store, int64_t heap_limit) {
    const pid_t child = fork();
    if (child == 0) {
        pz_rows rows = pz_store_select(store, "SELECT randomblob(65536)", PZ_NO_VALUES);
        if (!pz_rows_next(&rows))
            _exit(98);
        sqlite3_hard_heap_limit64(heap_limit);
        _exit(pz_rows_text(&rows, 0) ? 0 : 99);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

static void a_value_that_cannot_be_allocated_is_never_read_as_null(void **state) {
    assert_int_equal(exit_status_of_reading(*state, 0), 0);
    assert_int_equal(exit_status_of_reading(*state, 1), PZ_FAILED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_DATABASE(a_value_that_cannot_be_allocated_is_never_read_as_null),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
