/* The join of random words, of every width and on every kernel, against trying all pairs. */
#include "unit/unit.h"

#include "base/random.h"
#include "solvers/queens/join.h"

static pz_error error;

/* Each word has up to `ones` random bits, and those of `always`. */
static pz_words random_words(pz_random *random, size_t count, uint32_t bits, uint32_t ones,
                             uint64_t always) {
    pz_words words = {0};
    assert_ok(pz_words_reserve(&words, count, &error));
    memset(words.at, 0xff, words.capacity * sizeof *words.at); /* the slack must not matter */
    for (; words.count < count; words.count++) {
        words.at[words.count] = always;
        for (uint32_t i = 0; i < ones; i++)
            words.at[words.count] |= UINT64_C(1) << pz_random_below(random, bits);
    }
    return words;
}

static uint64_t try_all_pairs(pz_queens_probes probes, const pz_words *table) {
    uint64_t pairs = 0;
    for (size_t i = 0; i < probes.twice + probes.once; i++)
        for (size_t j = 0; j < table->count; j++)
            if ((probes.at[i] & table->at[j]) == 0)
                pairs += i < probes.twice ? 2 : 1;
    return pairs;
}

/* Frees both lists. */
static void check_join(pz_isa isa, uint32_t bits, pz_words tops, size_t twice, pz_words table) {
    pz_queens_tools tools = {.kernel = pz_queens_kernel_for(isa)};
    const pz_queens_probes probes = {tops.at, twice, tops.count - twice};
    const uint64_t expected = try_all_pairs(probes, &table);
    uint64_t pairs = 0;
    assert_ok(pz_queens_join(&tools, bits, probes, &table, &pairs, &error));
    assert_int_equal(pairs, expected);
    free(tools.scratch[0].at);
    free(tools.scratch[1].at);
    free(tops.at);
    free(table.at);
}

static void random_lists_of_every_width(void **state) {
    (void)state;
    for (pz_isa isa = 0; isa < PZ_ISA_COUNT; isa++) {
        pz_random random = {1};
        for (uint32_t bits = 1; pz_isa_supported(isa) && bits <= 56; bits++) {
            const uint32_t probes = pz_random_below(&random, bits % 4 ? 300 : 10);
            const uint32_t count = pz_random_below(&random, bits % 5 ? 5000 : 10);
            const pz_words tops = random_words(&random, probes, bits, 1 + bits / 8, 0);
            const pz_words table = random_words(&random, count, bits, 1 + bits / 2, 0);
            check_join(isa, bits, tops, pz_random_below(&random, probes + 1), table);
        }
    }
}

static void tables_that_end_near_the_end_of_a_block(void **state) {
    (void)state;
    for (pz_isa isa = 0; isa < PZ_ISA_COUNT; isa++) {
        if (!pz_isa_supported(isa))
            continue;
        pz_random random = {2};
        const size_t block = pz_queens_kernel_for(isa)->block_size;
        for (size_t count = block - 9; count <= block + 9; count++) {
            const pz_words empty_words = random_words(&random, 7, 34, 0, 0);
            check_join(isa, 34, empty_words, 2, random_words(&random, count, 34, 9, 0));
        }
    }
}

/* Every split takes the whole table and hardly any probe away, until there is no room for more. */
static void splits_that_gain_nothing_come_to_an_end(void **state) {
    (void)state;
    for (pz_isa isa = 0; isa < PZ_ISA_COUNT; isa++) {
        if (!pz_isa_supported(isa))
            continue;
        pz_random random = {3};
        const pz_words tops = random_words(&random, 2000, 54, 1, 0);
        check_join(isa, 54, tops, 500, random_words(&random, 2048, 54, 2, 0xffffffffff));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_lists_of_every_width),
        cmocka_unit_test(tables_that_end_near_the_end_of_a_block),
        cmocka_unit_test(splits_that_gain_nothing_come_to_an_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
