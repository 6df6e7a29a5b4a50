#include "unit/store/database.h"

#include <unistd.h>

#include "store/statement.h"
#include "store/work/loader.h"
#include "unit/unit.h"

void add_counts(pz_store *store, const char *name, const pz_case *keys, size_t count) {
    pz_error error;
    pz_loader *loader = pz_loader_new(store);
    pz_input input = {.dataset = "d", .name = (char *)name, .cases = count};
    assert_ok(pz_store_begin_write(store, &error));
    assert_ok(pz_loader_begin(loader, &input, &error));
    for (size_t i = 0; i < count; i++)
        assert_ok(pz_loader_add(loader, &keys[i], PZ_WANT_COUNT, NULL, &error));
    assert_ok(pz_store_end(store, pz_loader_finish(loader, &(uint64_t){0}, &error), &error));
    pz_loader_free(loader);
}

int open_database(void **state) {
    char path[] = "/tmp/puzzledb-test-XXXXXX";
    close(mkstemp(path));
    pz_error error;
    pz_store *store;
    assert_ok(
        pz_store_open(&(pz_store_options){path, PZ_STORE_CREATE, .quiet = true}, &store, &error));
    add_counts(store, "n", &(pz_case){.puzzle = &pz_queens_puzzle, .n = 8}, 1);
    *state = store;
    return 0;
}

int close_database(void **state) {
    const int result = unlink(pz_store_path(*state));
    pz_store_close(*state);
    return result;
}

int64_t ask(pz_store *store, const char *sql) {
    pz_error error;
    int64_t answer;
    assert_ok(pz_store_integer(store, sql, PZ_NO_VALUES, &answer, &error));
    return answer;
}
