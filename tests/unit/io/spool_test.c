#include "unit/unit.h"

#include "base/buffer.h"
#include "base/random.h"
#include "io/spool.h"

static void any_part_reads_back_while_it_grows(void **state) {
    (void)state;
    enum { MAX_STEP = 50000 };
    static uint8_t part[MAX_STEP];
    FILE *spool;
    pz_buffer model = {0};
    pz_random random = {1};
    pz_error error;
    assert_ok(pz_spool_open(&spool, &error));
    while (model.size < 3 << 20) {
        const size_t added = 1 + pz_random_below(&random, MAX_STEP);
        for (size_t i = 0; i < added; i++)
            part[i] = (uint8_t)pz_random_next(&random);
        pz_buffer_append(&model, part, added);
        assert_ok(pz_spool_seek(spool, 0, SEEK_END, &error));
        assert_ok(pz_spool_write(spool, part, added, &error));
        assert_int_equal(ftello(spool), model.size);

        const size_t offsets[] = {pz_random_below(&random, (uint32_t)(model.size - added + 1)),
                                  model.size - added - (model.size > added)};
        for (size_t i = 0; i < PZ_COUNT_OF(offsets); i++) {
            assert_ok(pz_spool_seek(spool, (off_t)offsets[i], SEEK_SET, &error));
            assert_ok(pz_spool_read(spool, part, added, &error));
            assert_memory_equal(part, model.data + offsets[i], added);
        }
    }
    assert_int_equal(fgetc(spool), model.data[model.size - 1]);
    assert_int_equal(fgetc(spool), EOF);
    fclose(spool);
    pz_buffer_free(&model);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_part_reads_back_while_it_grows)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
