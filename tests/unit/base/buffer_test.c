#include "base/buffer.h"
#include "base/checksum.h"
#include "unit/unit.h"

static void varints_come_back_as_they_went(void **state) {
    (void)state;
    pz_buffer buffer = {0};
    for (uint32_t shift = 0; shift < 64; shift++)
        pz_buffer_put_varint(&buffer, UINT64_MAX >> shift);
    pz_bytes bytes = pz_buffer_bytes(&buffer);
    uint64_t value;
    for (uint32_t shift = 0; shift < 64; shift++) {
        assert_true(pz_bytes_take_varint(&bytes, &value));
        assert_int_equal(value, UINT64_MAX >> shift);
    }
    assert_false(pz_bytes_take_varint(&bytes, &value));
    pz_buffer_free(&buffer);
}

static void cut_and_oversized_varints_are_refused(void **state) {
    (void)state;
    const uint8_t too_large[] = {0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x02};
    uint64_t value;
    assert_false(pz_bytes_take_varint(&(pz_bytes){too_large, sizeof too_large}, &value));
    assert_false(pz_bytes_take_varint(&(pz_bytes){too_large, 3}, &value));
}

static void formatted_text_may_be_of_any_length(void **state) {
    (void)state;
    pz_buffer buffer = {0};
    pz_buffer_puts(&buffer, "a");
    pz_buffer_printf(&buffer, "%1000d", 7);
    assert_int_equal(strlen(pz_buffer_text(&buffer)), 1001);
    assert_string_equal(pz_buffer_text(&buffer) + 999, " 7");
    pz_buffer_free(&buffer);
}

static void a_checksum_notices_every_flipped_bit(void **state) {
    (void)state;
    uint8_t data[19] = {0};
    const pz_bytes bytes = {data, sizeof data};
    const uint64_t sum = pz_checksum_bytes(0, bytes);
    for (size_t bit = 0; bit < 8 * sizeof data; bit++) {
        data[bit / 8] ^= 1 << bit % 8;
        assert_int_not_equal(pz_checksum_bytes(0, bytes), sum);
        data[bit / 8] = 0;
    }
    assert_int_not_equal(pz_checksum_bytes(0, (pz_bytes){data, sizeof data - 1}), sum);
    assert_int_not_equal(pz_checksum_text(0, NULL), pz_checksum_text(0, ""));
}

static void a_prefix_goes_before_the_cause(void **state) {
    (void)state;
    pz_error error;
    pz_error_set(&error, "cause %d", 1);
    pz_error_prefix(&error, "place %d", 2);
    assert_string_equal(error.message, "place 2: cause 1");
    pz_error_prefix(&error, "%2000d", 3);
    assert_int_equal(strlen(error.message), sizeof error.message - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(varints_come_back_as_they_went),
        cmocka_unit_test(cut_and_oversized_varints_are_refused),
        cmocka_unit_test(formatted_text_may_be_of_any_length),
        cmocka_unit_test(a_checksum_notices_every_flipped_bit),
        cmocka_unit_test(a_prefix_goes_before_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
