#include "store/work/case_map.h"
#include "unit/unit.h"

/* The hashes lie at the end of the table, so that probing wraps around. */
static void every_id_of_a_hash_is_found_after_growth(void **state) {
    (void)state;
    enum { HASHES = 1000, EACH = 3 };
    pz_case_map map = {0};
    assert_int_equal(pz_case_map_next(&map, 5, &(size_t){0}), 0);
    for (int64_t id = 1; id <= (int64_t)HASHES * EACH; id++)
        pz_case_map_add(&map, UINT32_MAX - (uint32_t)(id % HASHES), -id);
    for (uint32_t i = 0; i <= HASHES; i++) {
        size_t probes = 0, found = 0;
        for (int64_t id; (id = pz_case_map_next(&map, UINT32_MAX - i, &probes)); found++)
            assert_int_equal(-id % HASHES, i);
        assert_int_equal(found, i < HASHES ? EACH : 0);
    }
    pz_case_map_free(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_id_of_a_hash_is_found_after_growth)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
