/* The queens solvers, against published values and the plain solvers, on every kernel. */
#include "unit/unit.h"

#include "solvers/queens/queens.h"

/* OEIS A000170 and A002562, with the empty board. */
static const pz_queens_counts published[] = {
    {1, 1},
    {1, 1},
    {0, 0},
    {0, 0},
    {2, 1},
    {10, 2},
    {4, 1},
    {40, 6},
    {92, 12},
    {352, 46},
    {724, 92},
    {2680, 341},
    {14200, 1787},
    {73712, 9233},
    {365596, 45752},
    {2279184, 285053},
    {14772512, 1846955},
};

static pz_error error;

static void assert_counts_equal(pz_queens_counts a, pz_queens_counts b) {
    assert_int_equal(a.solutions, b.solutions);
    assert_int_equal(a.distinct, b.distinct);
}

static pz_queens_counts count_on(pz_isa isa, uint32_t n) {
    pz_queens_wide_counts counts;
    assert_ok(pz_queens_count_all(n, isa, NULL, &counts, &error));
    assert_true((counts.solutions | counts.distinct) <= UINT64_MAX);
    return (pz_queens_counts){(uint64_t)counts.solutions, (uint64_t)counts.distinct};
}

static void every_kernel_gives_the_published_counts(void **state) {
    (void)state;
    for (pz_isa isa = 0; isa < PZ_ISA_COUNT; isa++)
        for (uint32_t n = 0; pz_isa_supported(isa) && n < PZ_COUNT_OF(published); n++)
            assert_counts_equal(count_on(isa, n), published[n]);
}

static void the_reference_gives_the_published_counts(void **state) {
    (void)state;
    for (uint32_t n = 0; n <= 11; n++) {
        pz_queens_counts counts;
        assert_ok(pz_queens_reference_count(n, NULL, &counts, &error));
        assert_counts_equal(counts, published[n]);
    }
}

static void first_solutions_are_the_references(void **state) {
    (void)state;
    for (uint32_t n = 0; n <= 21; n++) {
        pz_queens_solution fast, plain;
        assert_ok(pz_queens_first(n, &fast, &error));
        assert_ok(pz_queens_reference_first(n, NULL, &plain, &error));
        assert_int_equal(fast.exists, n != 2 && n != 3);
        assert_memory_equal(&fast, &plain, sizeof fast);
    }
}

static void the_first_solution_of_27_is_as_published(void **state) {
    (void)state;
    const uint8_t a141843[] = {1,  3,  5, 2,  4, 9,  11, 13, 15, 17, 19, 23, 25, 27,
                               24, 26, 6, 10, 7, 16, 8,  12, 14, 21, 18, 20, 22};
    pz_queens_solution first;
    assert_ok(pz_queens_first(27, &first, &error));
    for (size_t row = 0; row < 27; row++)
        assert_int_equal(first.columns[row] + 1, a141843[row]);
}

static void a_unit_is_the_same_on_every_kernel(void **state) {
    (void)state;
    pz_queens_sums portable, other;
    pz_queens_term portable_term, term;
    assert_ok(pz_queens_count_unit(18, 37, PZ_ISA_SCALAR, NULL, &portable, &portable_term, &error));
    assert_true(portable.solutions > 0 && portable.half_turn > 0 && portable_term.rows != 0);
    for (pz_isa isa = PZ_ISA_SCALAR + 1; isa < PZ_ISA_COUNT; isa++) {
        if (!pz_isa_supported(isa))
            continue;
        assert_ok(pz_queens_count_unit(18, 37, isa, NULL, &other, &term, &error));
        assert_memory_equal(&other, &portable, sizeof other);
        assert_memory_equal(&term, &portable_term, sizeof term);
    }
}

static void the_symmetric_search_adds_up_in_any_number_of_parts(void **state) {
    (void)state;
    const uint64_t solutions = 666090624, distinct = 83263591; /* n = 18, in the same tables */
    for (uint64_t parts = 1; parts < 100000; parts = 97 * parts + 2) {
        pz_queens_sums sums = {.solutions = solutions};
        for (uint64_t part = 0; part < parts; part++)
            pz_queens_count_symmetric(18, part, parts, &sums);
        pz_queens_wide_counts counts;
        assert_true(pz_queens_counts_of(18, &sums, &counts));
        assert_int_equal(counts.distinct, distinct);
    }
}

static void impossible_sums_are_refused(void **state) {
    (void)state;
    pz_queens_wide_counts counts;
    assert_true(pz_queens_counts_of(8, &(pz_queens_sums){92, 4, 0}, &counts));
    assert_false(pz_queens_counts_of(8, &(pz_queens_sums){90, 4, 0}, &counts));
    assert_false(pz_queens_counts_of(8, &(pz_queens_sums){4, 92, 0}, &counts));
    assert_false(pz_queens_counts_of(8, &(pz_queens_sums){~(pz_queens_wide)0, 1, 0}, &counts));
}

static void a_stop_ends_every_solver(void **state) {
    (void)state;
    pz_stop stop = {0};
    pz_stop_raise(&stop);
    pz_queens_solution first;
    pz_queens_counts counts;
    pz_queens_sums sums;
    pz_queens_term term;
    uint64_t ways;
    assert_int_equal(pz_queens_reference_colour(30, 0, ~0U, ~0U, &stop, &ways, &error), PZ_STOPPED);
    assert_int_equal(pz_queens_find_first(32, &stop, &first, &error), PZ_STOPPED);
    assert_int_equal(pz_queens_reference_first(32, &stop, &first, &error), PZ_STOPPED);
    assert_int_equal(pz_queens_reference_count(28, &stop, &counts, &error), PZ_STOPPED);
    assert_int_equal(pz_queens_count_unit(28, 0, PZ_ISA_SCALAR, &stop, &sums, &term, &error),
                     PZ_STOPPED);
}

static void the_public_functions_keep_their_limits(void **state) {
    (void)state;
    pz_queens_solution first;
    pz_queens_counts counts;
    assert_ok(pz_queens_count(13, &counts, &error));
    assert_counts_equal(counts, published[13]);
    assert_fails(pz_queens_count(29, &counts, &error), PZ_BAD_INPUT, "limit of 28");
    assert_fails(pz_queens_first(33, &first, &error), PZ_BAD_INPUT, "limit of 32");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_gives_the_published_counts),
        cmocka_unit_test(the_reference_gives_the_published_counts),
        cmocka_unit_test(first_solutions_are_the_references),
        cmocka_unit_test(the_first_solution_of_27_is_as_published),
        cmocka_unit_test(the_symmetric_search_adds_up_in_any_number_of_parts),
        cmocka_unit_test(a_unit_is_the_same_on_every_kernel),
        cmocka_unit_test(impossible_sums_are_refused),
        cmocka_unit_test(a_stop_ends_every_solver),
        cmocka_unit_test(the_public_functions_keep_their_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
