#include "unit/unit.h"

#include "base/random.h"
#include "sched/done_ranges.h"
#include "unit/sched/toy.h"

static const pz_job job = {.kind = &toy_kind};

static pz_status add(pz_tally *tally, uint64_t first, uint64_t end, pz_error *error) {
    pz_span span = {.first = first, .count = end - first, .seconds = 1};
    toy_write(&span.result, first, end);
    const pz_status status = pz_tally_add(tally, &job, &span, error);
    pz_buffer_free(&span.result);
    return status;
}

static void units_fold_in_whatever_order_they_come(void **state) {
    (void)state;
    enum { UNITS = 64 };
    pz_error error;
    pz_random random = {1};
    for (int round = 0; round < 50; round++) {
        pz_tally tally = {0};
        uint64_t finished = 0;
        for (uint64_t count = 1; count <= UNITS; count++) {
            uint64_t unit = pz_tally_next_gap(&tally, pz_random_below(&random, UNITS));
            if (unit == UNITS)
                unit = pz_tally_next_gap(&tally, 0);
            assert_false(finished >> unit & 1);
            finished |= UINT64_C(1) << unit;
            assert_ok(add(&tally, unit, unit + 1, &error));
            assert_int_equal(tally.count, __builtin_popcountll(finished & ~(finished << 1)));
            assert_int_equal(pz_tally_units(&tally), count);
            assert_true(pz_tally_share(&tally, &job, UNITS) == (double)count / UNITS);
        }
        assert_int_equal(toy_read(pz_tally_total(&tally)).sum, UNITS * (UNITS - 1) / 2);
        assert_true(pz_tally_seconds(&tally) == UNITS);
        pz_tally_free(&tally);
    }
}

static void a_unit_is_never_counted_twice(void **state) {
    (void)state;
    pz_error error;
    const uint64_t overlaps[][2] = {{5, 6}, {9, 12}, {2, 6}, {0, 20}};
    for (size_t i = 0; i < PZ_COUNT_OF(overlaps); i++) {
        pz_tally tally = {0};
        assert_ok(add(&tally, 5, 10, &error));
        assert_fails(add(&tally, overlaps[i][0], overlaps[i][1], &error), PZ_FAILED, "twice");
        assert_int_equal(tally.count, 0);
    }
}

static double squared(const pz_job *unused, uint64_t units) {
    (void)unused;
    return (double)(units * units) / 64;
}

static void a_kind_may_weigh_its_units(void **state) {
    (void)state;
    pz_error error;
    pz_tally tally = {0};
    assert_ok(add(&tally, 0, 2, &error));
    assert_ok(add(&tally, 6, 8, &error));
    const pz_job weighed = {.kind = &(pz_job_kind){.share = squared}};
    assert_true(pz_tally_share(&tally, &weighed, 8) == (4 + 64 - 36) / 64.0);
    pz_tally_free(&tally);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_fold_in_whatever_order_they_come),
        cmocka_unit_test(a_unit_is_never_counted_twice),
        cmocka_unit_test(a_kind_may_weigh_its_units),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
