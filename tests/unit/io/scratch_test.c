#include "unit/unit.h"

#include "base/random.h"
#include "io/scratch.h"

static void any_part_reads_back_while_it_grows(void **state) {
    (void)state;
    enum { MAX_STEP = 50000 };
    static uint8_t part[MAX_STEP];
    pz_scratch scratch = {0};
    pz_buffer model = {0};
    pz_random random = {1};
    pz_error error;
    while (model.size < 3 << 20) {
        const size_t added = 1 + pz_random_below(&random, MAX_STEP);
        for (size_t i = 0; i < added; i++)
            part[i] = (uint8_t)pz_random_next(&random);
        pz_buffer_append(&model, part, added);
        assert_ok(pz_scratch_append(&scratch, part, added, &error));
        assert_int_equal(pz_scratch_size(&scratch), model.size);

        const size_t offsets[] = {pz_random_below(&random, (uint32_t)(model.size - added + 1)),
                                  model.size - added - (model.size > added)};
        for (size_t i = 0; i < PZ_COUNT_OF(offsets); i++) {
            assert_ok(pz_scratch_read(&scratch, offsets[i], part, added, &error));
            assert_memory_equal(part, model.data + offsets[i], added);
        }
    }
    assert_true(scratch.has_file);
    pz_scratch_free(&scratch);
    pz_buffer_free(&model);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_part_reads_back_while_it_grows)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
