#include "unit/unit.h"

#include <stdlib.h>

#include "base/random.h"
#include "sched/shard.h"
#include "unit/sched/toy.h"

enum { MAX_UNITS = 3000, MAX_COPIES = 5 };

static pz_error error;

static pz_job job_about(const uint64_t *subject) {
    return (pz_job){&toy_kind, {(const uint8_t *)subject, sizeof *subject}, 0};
}

static pz_job_shard shard_of(const pz_job *job, uint64_t units, uint64_t index, uint64_t count) {
    return pz_job_shard_of((pz_shard){(uint32_t)index, (uint32_t)count}, job,
                           &(pz_job_estimate){.units = units});
}

/* Runs at most `limit` units as a cruncher would, and marks them in `ran`. */
static uint64_t run(pz_done_ranges *done, const pz_job *job, uint64_t units,
                    const pz_job_shard *shard, uint64_t limit, bool *ran) {
    uint64_t count = 0;
    done->block = shard->block;
    for (uint64_t unit = pz_job_shard_next(shard, done, 0); unit < units && count < limit;
         unit = pz_job_shard_next(shard, done, unit + 1), count++) {
        pz_unit_range range = {.first = unit, .count = 1};
        toy_write(&range.result, unit, unit + 1);
        assert_ok(pz_done_ranges_add(done, job, &range, &error));
        pz_buffer_free(&range.result);
        ran[unit] = true;
    }
    return count;
}

static void merge(pz_done_ranges *into, pz_done_ranges *from) {
    assert_false(pz_done_ranges_remove_conflicts(into, from));
    pz_done_ranges both = pz_done_ranges_union(into, from);
    assert_true(pz_done_ranges_units(&both) >= pz_done_ranges_units(into));
    assert_true(pz_done_ranges_units(&both) >= pz_done_ranges_units(from));
    pz_done_ranges_free(into);
    *into = both;
}

static void assert_right_total(pz_done_ranges *done, const pz_job *job, uint64_t units) {
    done->block = PZ_FOLD_NOTHING;
    assert_ok(pz_done_ranges_fold_all(done, job, &error));
    const toy_total total = toy_read(pz_done_ranges_total(done));
    assert_true(done->count == 1 && total.first == 0 && total.end == units);
    assert_int_equal(total.sum, units * (units - 1) / 2);
}

static void shards_are_disjoint_complete_and_even(void **state) {
    (void)state;
    pz_random random = {1};
    for (uint64_t subject = 0; subject < 100; subject++) {
        const pz_job job = job_about(&subject);
        const uint64_t units = 1 + pz_random_below(&random, subject % 2 ? 20 : MAX_UNITS);
        const uint64_t count = 2 + pz_random_below(&random, 9);
        bool ran[MAX_UNITS] = {0};
        uint64_t sum = 0;
        for (uint64_t index = 0; index < count; index++) {
            const pz_job_shard shard = shard_of(&job, units, index, count);
            pz_done_ranges done = {0};
            const uint64_t own = pz_job_shard_units_left(&shard, &done, units);
            assert_int_equal(pz_job_shard_has_work(&shard, &done, units), own > 0);
            assert_int_equal(run(&done, &job, units, &shard, units, ran), own);
            assert_int_equal(pz_job_shard_units_left(&shard, &done, units), 0);
            assert_true(own <= units / count + shard.block + 1 && done.count <= 65);
            sum += own;
            pz_done_ranges_free(&done);
        }
        assert_int_equal(sum, units);
        assert_null(memchr(ran, false, units));
    }
}

static void a_serial_job_goes_whole_to_one_shard(void **state) {
    (void)state;
    const pz_job_estimate estimate = {.units = INT64_MAX, .serial = true};
    uint64_t jobs[3] = {0};
    for (uint64_t subject = 0; subject < 300; subject++) {
        const pz_job job = job_about(&subject);
        for (uint32_t index = 0; index < 3; index++) {
            const pz_job_shard shard = pz_job_shard_of((pz_shard){index, 3}, &job, &estimate);
            const uint64_t own =
                pz_job_shard_units_left(&shard, &(pz_done_ranges){0}, estimate.units);
            assert_true(own == 0 || own == estimate.units);
            jobs[index] += own > 0;
        }
    }
    assert_int_equal(jobs[0] + jobs[1] + jobs[2], 300);
    for (size_t i = 0; i < 3; i++)
        assert_in_range(jobs[i], 70, 130);
}

/* With one N, no unit is ever lost. With plain runs and other N among them, none is counted twice.
 */
static void merges_in_any_order_give_the_right_total(void **state) {
    (void)state;
    pz_random random = {2};
    for (uint64_t subject = 0; subject < 120; subject++) {
        const pz_job job = job_about(&subject);
        const bool mixed = subject % 2;
        const uint64_t units = 1 + pz_random_below(&random, MAX_UNITS);
        const uint64_t count = 2 + pz_random_below(&random, MAX_COPIES - 1);
        bool ran[MAX_UNITS] = {0};
        pz_done_ranges copies[MAX_COPIES] = {0};
        const uint64_t before_copying = pz_random_below(&random, units / 3 + 1);
        for (size_t i = 0; i < count; i++)
            run(&copies[i], &job, units, &(pz_job_shard){0}, before_copying, ran);
        for (int step = 0; step < 24; step++) {
            pz_done_ranges *copy = &copies[pz_random_below(&random, count)];
            const uint64_t shards = mixed ? 1 + pz_random_below(&random, 8) : count;
            const pz_job_shard shard =
                shard_of(&job, units, pz_random_below(&random, shards), shards);
            if (pz_random_below(&random, 2))
                run(copy, &job, units, &shard, pz_random_below(&random, units / count + 2), ran);
            else
                merge(copy, &copies[pz_random_below(&random, count)]);
        }
        for (size_t i = 1; i < count; i++) {
            merge(&copies[0], &copies[i]);
            pz_done_ranges_free(&copies[i]);
        }
        uint64_t never_run = 0;
        for (uint64_t unit = 0; unit < units; unit++)
            never_run += !ran[unit];
        const uint64_t left = run(&copies[0], &job, units, &(pz_job_shard){0}, units, ran);
        assert_in_range(left, never_run, mixed ? units : never_run);
        assert_right_total(&copies[0], &job, units);
        pz_done_ranges_free(&copies[0]);
    }
}

static void ranges_that_disagree_are_both_removed(void **state) {
    (void)state;
    const pz_job job = job_about(&(uint64_t){0});
    const pz_job_shard shard = shard_of(&job, 12, 0, 2);
    bool ran[12];
    pz_done_ranges ours = {0}, theirs = {0};
    run(&ours, &job, 12, &shard, 4, ran);
    run(&theirs, &job, 12, &shard, 6, ran);
    if (theirs.count < 3)
        abort();
    const uint64_t wrong = theirs.items[2].first;
    theirs.items[2].result.data[0] ^= 1;
    assert_true(pz_done_ranges_remove_conflicts(&ours, &theirs));
    merge(&ours, &theirs);
    assert_int_equal(pz_done_ranges_units(&ours), 5);
    assert_int_equal(pz_job_shard_next(&shard, &ours, 0), wrong);
    pz_done_ranges_free(&ours);
    pz_done_ranges_free(&theirs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shards_are_disjoint_complete_and_even),
        cmocka_unit_test(a_serial_job_goes_whole_to_one_shard),
        cmocka_unit_test(merges_in_any_order_give_the_right_total),
        cmocka_unit_test(ranges_that_disagree_are_both_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
