/* The second knights counter against the reference counter. */
#include "unit/unit.h"

#include "base/random.h"
#include "solvers/knights/count/numbers.h"
#include "solvers/knights/count/reference.h"
#include "solvers/knights/count/second_counter.h"

enum { MAX_LENGTH = 9, TERMS = 32, LARGE_PRIME = INT32_MAX, SMALL_PRIME = 32749 };

static pz_error error;

/* The lengths pass the rows whose families are kept, and the terms fall on both sides of a vector.
 */
static void values_and_terms_match_the_reference(void **state) {
    (void)state;
    pz_random random = {3};
    mpz_t *counts;
    assert_ok(pz_numbers_new(&counts, TERMS, &error));
    for (uint32_t width = 1; width <= 6; width++) {
        const uint32_t point = pz_random_below(&random, LARGE_PRIME), terms = 4 * width + width % 2;
        uint32_t values[MAX_LENGTH], coefficients[MAX_LENGTH * TERMS];
        const pz_second_counter_task at_point = {width, MAX_LENGTH, 0, LARGE_PRIME, point};
        const pz_second_counter_task in_terms = {width, MAX_LENGTH, terms, SMALL_PRIME, 0};
        assert_ok(pz_second_counter_run(&at_point, NULL, values, &error));
        assert_ok(pz_second_counter_run(&in_terms, NULL, coefficients, &error));
        for (uint32_t length = 1; length <= MAX_LENGTH; length++) {
            assert_ok(
                pz_reference_counts(pz_shape_of(width, length), TERMS - 1, NULL, counts, &error));
            uint64_t value = 0;
            for (uint32_t k = TERMS; k-- > 0;)
                value = (value * point + mpz_fdiv_ui(counts[k], LARGE_PRIME)) % LARGE_PRIME;
            assert_int_equal(values[length - 1], value);
            for (uint32_t k = 0; k < terms; k++)
                assert_int_equal(coefficients[(length - 1) * terms + k],
                                 mpz_fdiv_ui(counts[k], SMALL_PRIME));
        }
    }
    pz_numbers_free(counts, TERMS);
}

static void the_value_at_1_is_the_published_total(void **state) {
    (void)state;
    uint32_t values[10];
    assert_ok(pz_second_counter_run(&(pz_second_counter_task){10, 10, 0, LARGE_PRIME, 1}, NULL,
                                    values, &error));
    assert_int_equal(values[9], 48988729226134301 % LARGE_PRIME); /* A141243 */
}

static void a_stop_ends_the_work(void **state) {
    (void)state;
    uint32_t values[6];
    assert_fails(pz_second_counter_run(&(pz_second_counter_task){6, 6, 0, LARGE_PRIME, 2},
                                       &(pz_stop){true}, values, &error),
                 PZ_STOPPED, "stopped");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_and_terms_match_the_reference),
        cmocka_unit_test(the_value_at_1_is_the_published_total),
        cmocka_unit_test(a_stop_ends_the_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
