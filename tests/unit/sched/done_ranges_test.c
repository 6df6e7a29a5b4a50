#include "unit/unit.h"

#include "base/random.h"
#include "sched/done_ranges.h"
#include "unit/sched/toy.h"

static const pz_job job = {.kind = &toy_kind};

static pz_status add(pz_done_ranges *done_ranges, uint64_t first, uint64_t end, pz_error *error) {
    pz_unit_range range = {.first = first, .count = end - first, .seconds = 1};
    toy_write(&range.result, first, end);
    const pz_status status = pz_done_ranges_add(done_ranges, &job, &range, error);
    pz_buffer_free(&range.result);
    return status;
}

static void units_fold_in_whatever_order_they_come(void **state) {
    (void)state;
    enum { UNITS = 64 };
    pz_error error;
    pz_random random = {1};
    for (int round = 0; round < 50; round++) {
        pz_done_ranges done_ranges = {0};
        uint64_t finished = 0;
        for (uint64_t count = 1; count <= UNITS; count++) {
            uint64_t unit = pz_done_ranges_next_gap(&done_ranges, pz_random_below(&random, UNITS));
            if (unit == UNITS)
                unit = pz_done_ranges_next_gap(&done_ranges, 0);
            assert_false(finished >> unit & 1);
            finished |= UINT64_C(1) << unit;
            assert_ok(add(&done_ranges, unit, unit + 1, &error));
            assert_int_equal(done_ranges.count, __builtin_popcountll(finished & ~(finished << 1)));
            assert_int_equal(pz_done_ranges_units(&done_ranges), count);
            assert_true(pz_done_ranges_fraction(&done_ranges, &job, UNITS) ==
                        (double)count / UNITS);
        }
        assert_int_equal(toy_read(pz_done_ranges_total(&done_ranges)).sum, UNITS * (UNITS - 1) / 2);
        assert_true(pz_done_ranges_seconds(&done_ranges) == UNITS);
        pz_done_ranges_free(&done_ranges);
    }
}

static void a_unit_is_never_counted_twice(void **state) {
    (void)state;
    pz_error error;
    const uint64_t overlaps[][2] = {{5, 6}, {9, 12}, {2, 6}, {0, 20}};
    for (size_t i = 0; i < PZ_COUNT_OF(overlaps); i++) {
        pz_done_ranges done_ranges = {0};
        assert_ok(add(&done_ranges, 5, 10, &error));
        assert_fails(add(&done_ranges, overlaps[i][0], overlaps[i][1], &error), PZ_FAILED, "twice");
        assert_int_equal(done_ranges.count, 0);
    }
}

static double squared(const pz_job *unused, uint64_t units) {
    (void)unused;
    return (double)(units * units) / 64;
}

static void a_kind_may_weigh_its_units(void **state) {
    (void)state;
    pz_error error;
    pz_done_ranges done_ranges = {0};
    assert_ok(add(&done_ranges, 0, 2, &error));
    assert_ok(add(&done_ranges, 6, 8, &error));
    const pz_job weighed = {.kind = &(pz_job_kind){.fraction = squared}};
    assert_true(pz_done_ranges_fraction(&done_ranges, &weighed, 8) == (4 + 64 - 36) / 64.0);
    pz_done_ranges_free(&done_ranges);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_fold_in_whatever_order_they_come),
        cmocka_unit_test(a_unit_is_never_counted_twice),
        cmocka_unit_test(a_kind_may_weigh_its_units),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
