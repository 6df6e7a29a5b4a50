/* The table of one colour: every kernel and method, against the reference. */
#include "unit/unit.h"

#include "base/random.h"
#include "solvers/queens/queens.h"
#include "solvers/queens/table.h"

static pz_error error;
static pz_random random_state = {30};

/* Random sets, no two alike. There are fewer than `wanted` if no more exist. */
static uint32_t choose_sets(uint32_t lines, uint32_t size, uint32_t wanted, pz_line_set *sets) {
    uint32_t seen = 0;
    for (uint32_t set = pz_set_first(size); set < 1U << lines; set = pz_set_next(set), seen++) {
        const uint32_t slot = seen < wanted ? seen : pz_random_below(&random_state, seen + 1);
        if (slot < wanted)
            sets[slot] = (pz_line_set)set;
    }
    return seen < wanted ? seen : wanted;
}

typedef struct {
    pz_queens_grid grids[2];
    pz_line_set rows[2], sets[2][PZ_QUEENS_MAX_SETS];
} problem;

static void choose_grid(problem *p, uint32_t which, uint32_t n, uint32_t colour, uint32_t queens,
                        uint32_t sets) {
    const uint32_t row_parity = !which, column_parity = row_parity ^ colour;
    choose_sets(pz_lines_with_parity(n, row_parity), queens, 1, &p->rows[which]);
    sets = choose_sets(pz_lines_with_parity(n, column_parity), queens, sets, p->sets[which]);
    p->grids[which] =
        (pz_queens_grid){n, row_parity, column_parity, queens, p->sets[which], sets, {0}};
}

static uint64_t reference_entry(const problem *p, size_t row, size_t column) {
    uint32_t rows = 0, columns = 0;
    for (uint32_t g = 0; g < 2; g++) {
        for (uint32_t i = 0; i < PZ_QUEENS_MAX_LINES; i++) {
            rows |= (p->rows[g] >> i & 1U) << (2 * i + p->grids[g].row_parity);
            columns |= (p->sets[g][g ? column : row] >> i & 1U)
                       << (2 * i + p->grids[g].column_parity);
        }
    }
    const uint32_t colour = p->grids[0].row_parity ^ p->grids[0].column_parity;
    uint64_t ways;
    assert_ok(
        pz_queens_reference_colour(p->grids[0].n, colour, rows, columns, NULL, &ways, &error));
    return ways;
}

static void check_method(const problem *p, pz_isa isa, pz_queens_method method,
                         const uint64_t *expected) {
    pz_queens_table table = {.grids = {p->grids[0], p->grids[1]},
                             .first_rows = p->rows[0],
                             .method = method,
                             .kernel = pz_queens_kernel_for(isa)};
    assert_ok(pz_queens_table_fill(&table, p->rows[1], NULL, &error));
    const size_t rows = p->grids[0].set_count, columns = p->grids[1].set_count;
    for (size_t i = 0; i < pz_queens_padded(rows); i++) {
        for (size_t j = 0; j < table.stride; j++) {
            const uint64_t right = i < rows && j < columns ? expected[i * columns + j] : 0;
            if (table.entries[i * table.stride + j] != right)
                fail_msg("n=%u, %s, dense %d, prefix %u: entry %zu, %zu is wrong", p->grids[0].n,
                         pz_isa_name(isa), method.dense, method.prefix, i, j);
        }
    }
    pz_queens_table_free(&table);
}

/* Tries prefixes from the shortest that is allowed. Returns the sum of the entries. */
static uint64_t check(const problem *p, uint32_t prefixes) {
    const size_t columns = p->grids[1].set_count, count = p->grids[0].set_count * columns;
    uint64_t *expected = test_calloc(count, sizeof *expected), sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += expected[i] = reference_entry(p, i / columns, i % columns);
    const uint32_t queens = p->grids[0].queens, shortest = queens > 6 ? queens - 6 : 0;
    for (pz_isa isa = 0; isa < PZ_ISA_COUNT; isa++)
        for (uint32_t prefix = shortest; prefix < shortest + prefixes && prefix <= queens; prefix++)
            for (int dense = 0; dense < 2 && pz_isa_supported(isa); dense++)
                check_method(p, isa, (pz_queens_method){dense, prefix}, expected);
    test_free(expected);
    return sum;
}

static void every_method_agrees_with_the_reference_on_every_board(void **state) {
    (void)state;
    static problem p;
    for (uint32_t n = 2; n <= PZ_QUEENS_MAX_COUNT_N; n++) {
        uint64_t sum = 0;
        for (uint32_t colour = 0; colour < 2; colour++) {
            const uint32_t queens = (n + 3 * colour) / 5;
            choose_grid(&p, 0, n, colour, queens, 2);
            choose_grid(&p, 1, n, colour, queens + (n % 2 && colour == 0), 3);
            sum += check(&p, 5);
        }
        assert_true(sum > 0 || n < 8);
    }
}

/* Several strips, several groups of columns in each, and tags that fill their bits. */
static void wide_tables_agree_with_the_reference(void **state) {
    (void)state;
    static problem p;
    for (uint32_t n = 28; n <= PZ_QUEENS_MAX_COUNT_N; n++) {
        choose_grid(&p, 0, n, n % 2, 2, 11);
        choose_grid(&p, 1, n, n % 2, 4, 600);
        assert_true(check(&p, 2) > 0);
    }
}

/* Every one of `probe_count` probes fits every one of 300 words. */
static uint16_t count_all_pairs(const pz_queens_kernel *kernel, bool dense, uint16_t probe_count) {
    enum { WORDS = 300, SIDE = PZ_QUEENS_TABLE_ALIGN, NONE = PZ_QUEENS_NO_DIAGONAL };
    static const uint64_t words[WORDS + PZ_QUEENS_SLACK];
    static const pz_queens_probe probes[WORDS];
    uint16_t entries[SIDE * SIDE] = {0}, zeros[SIDE * SIDE] = {0};
    const pz_queens_batch batch = {&(pz_queens_pair){{NONE, NONE, NONE, NONE}},
                                   probes,
                                   &(pz_queens_run){0, probe_count},
                                   1,
                                   probe_count,
                                   1,
                                   1};
    void *scratch = test_malloc(kernel->scratch_size(1, 1));
    (dense ? kernel->match_dense : kernel->match_sparse)(
        &batch, &(pz_queens_strip){words, WORDS, 57, 1, entries, SIDE}, scratch);
    test_free(scratch);
    uint64_t sums[SIDE];
    const bool exact = entries[0] != PZ_QUEENS_SATURATED;
    assert_int_equal(kernel->dot(entries, zeros, SIDE, SIDE, sums), exact);
    assert_int_equal(kernel->dot(zeros, entries, SIDE, SIDE, sums), exact);
    if (kernel->dot(entries, entries, SIDE, SIDE, sums))
        assert_int_equal(sums[0], (uint64_t)entries[0] * entries[0]);
    return entries[0];
}

static void entries_are_exact_until_they_saturate_and_then_are_refused(void **state) {
    (void)state;
    for (pz_isa isa = 0; isa < PZ_ISA_COUNT; isa++) {
        for (int dense = 0; dense < 2 && pz_isa_supported(isa); dense++) {
            assert_int_equal(count_all_pairs(pz_queens_kernel_for(isa), dense, 218), 65400);
            assert_int_equal(count_all_pairs(pz_queens_kernel_for(isa), dense, 219),
                             PZ_QUEENS_SATURATED);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_agrees_with_the_reference_on_every_board),
        cmocka_unit_test(wide_tables_agree_with_the_reference),
        cmocka_unit_test(entries_are_exact_until_they_saturate_and_then_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
