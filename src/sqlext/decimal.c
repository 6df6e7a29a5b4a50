/* Exact arithmetic on decimal text, for counts that outgrow 64 bits.
 *
 * The names are those of the sqlite3 shell, where it has them. Where the shell would guess, these
 * refuse: text that is not a number, and a REAL so large that it has already lost digits.
 *
 * A quotient, a remainder or a logarithm is usually small, and is usually compared with a number,
 * which text never equals. So these are SQL numbers whenever they fit. */
#include <float.h>
#include <gmp.h>
#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/buffer.h"
#include "sqlext/sqlext.h"
#include "table/cell.h"

enum { MAX_EXPONENT = 1000000, LARGE_QUOTIENT_PLACES = 6 };

enum { QUOTIENT_DIGITS = 25 }; /* more than an INTEGER or a REAL holds */

static const char DIGITS[] = "0123456789", SPACES[] = " \t\r\n";

/* The number digits / 10^scale. */
typedef struct {
    mpz_t digits;
    size_t scale;
} decimal;

typedef struct {
    const char *name;
    int count;
    void (*operation)(sqlite3_context *context, decimal *arguments);
} function;

enum { MAX_ARGUMENTS = 3 };

static void multiply_by_power_of_ten(mpz_t number, size_t exponent) {
    if (exponent == 0)
        return;
    mpz_t power;
    mpz_init(power);
    mpz_ui_pow_ui(power, 10, exponent);
    mpz_mul(number, number, power);
    mpz_clear(power);
}

static void raise_scale(decimal *number, size_t scale) {
    if (scale <= number->scale)
        return;
    multiply_by_power_of_ten(number->digits, scale - number->scale);
    number->scale = scale;
}

static void align(decimal *a, decimal *b) {
    raise_scale(a, b->scale);
    raise_scale(b, a->scale);
}

static size_t read_digits(const char **text, pz_buffer *digits) {
    const size_t count = strspn(*text, DIGITS);
    pz_buffer_append(digits, *text, count);
    *text += count;
    return count;
}

/* Reads "e-12" if it is there and within MAX_EXPONENT. */
static int64_t read_exponent(const char **text) {
    const char *at = *text;
    if ((*at != 'e' && *at != 'E') || strspn(at + 1 + (at[1] == '-' || at[1] == '+'), DIGITS) == 0)
        return 0;
    char *end;
    const int64_t exponent = strtoll(at + 1, &end, 10);
    if (exponent < -MAX_EXPONENT || exponent > MAX_EXPONENT)
        return 0;
    *text = end;
    return exponent;
}

static bool parse(const char *text, size_t length, decimal *number) {
    const char *at = text + strspn(text, SPACES);
    const bool negative = *at == '-';
    at += negative || *at == '+';

    PZ_AUTO(pz_buffer) digits = {0};
    int64_t exponent = 0;
    read_digits(&at, &digits);
    if (*at == '.') {
        at++;
        exponent = -(int64_t)read_digits(&at, &digits);
    }
    exponent += read_exponent(&at);
    const bool valid = at + strspn(at, SPACES) == text + length &&
                       mpz_set_str(number->digits, pz_buffer_text(&digits), 10) == 0;

    number->scale = exponent < 0 ? (size_t)-exponent : 0;
    multiply_by_power_of_ten(number->digits, exponent > 0 ? (size_t)exponent : 0);
    if (negative)
        mpz_neg(number->digits, number->digits);
    return valid;
}

/* Returns false for NULL, and for a bad argument after making that the call's error. */
static bool read_argument(sqlite3_context *context, sqlite3_value *value, decimal *number) {
    const int type = sqlite3_value_type(value);
    if (type == SQLITE_NULL)
        return false;
    /* SQLite formats a REAL with 15 digits. */
    const bool rounded = type == SQLITE_FLOAT && fabs(sqlite3_value_double(value)) >= 1e15;
    const char *text = (const char *)sqlite3_value_text(value);
    if (text && !rounded && parse(text, (size_t)sqlite3_value_bytes(value), number))
        return true;

    pz_error error;
    pz_error_set(&error, "%s: '%.60s' %s", ((const function *)sqlite3_user_data(context))->name,
                 text ? text : "",
                 rounded ? "is a REAL, so it may be rounded; give an exact column, such as "
                           "solutions_exact, or a number in quotes"
                         : "is not a decimal number");
    sqlite3_result_error(context, error.message, -1);
    return false;
}

static void set_result(sqlite3_context *context, const decimal *number) {
    pz_buffer formatted = {0}, text = {0};
    char *room = (char *)pz_buffer_reserve(&formatted, mpz_sizeinbase(number->digits, 10) + 2);
    const bool negative = mpz_sgn(number->digits) < 0;
    const char *digits = mpz_get_str(room, 10, number->digits) + negative;
    const size_t length = strlen(digits);
    const size_t whole = length > number->scale ? length - number->scale : 0;

    pz_buffer_printf(&text, "%s%s", negative ? "-" : "", whole == 0 ? "0" : "");
    pz_buffer_append(&text, digits, whole);
    pz_buffer_puts(&text, number->scale > 0 ? "." : "");
    for (size_t place = length; place < number->scale; place++)
        pz_buffer_puts(&text, "0");
    pz_buffer_puts(&text, digits + whole);
    pz_buffer_free(&formatted);
    sqlite3_result_text(context, pz_buffer_detach(&text), -1, free);
}

static void add(sqlite3_context *context, decimal *arguments) {
    decimal *a = &arguments[0], *b = &arguments[1];
    align(a, b);
    mpz_add(a->digits, a->digits, b->digits);
    set_result(context, a);
}

static void subtract(sqlite3_context *context, decimal *arguments) {
    mpz_neg(arguments[1].digits, arguments[1].digits);
    add(context, arguments);
}

static void drop_trailing_zeros(decimal *number, size_t min_scale) {
    for (; number->scale > min_scale && mpz_divisible_ui_p(number->digits, 10); number->scale--)
        mpz_divexact_ui(number->digits, number->digits, 10);
}

static void multiply(sqlite3_context *context, decimal *arguments) {
    decimal *a = &arguments[0], *b = &arguments[1];
    const size_t min_scale = a->scale < b->scale ? a->scale : b->scale;
    mpz_mul(a->digits, a->digits, b->digits);
    a->scale += b->scale;
    drop_trailing_zeros(a, min_scale);
    set_result(context, a);
}

static int order_of(decimal *a, decimal *b) {
    align(a, b);
    const int order = mpz_cmp(a->digits, b->digits);
    return (order > 0) - (order < 0);
}

static void compare(sqlite3_context *context, decimal *arguments) {
    sqlite3_result_int(context, order_of(&arguments[0], &arguments[1]));
}

/* The nearest double to the number times 10^shift. GMP's own conversion would round down. */
static double real_of(const decimal *number, int64_t shift) {
    pz_buffer text = {0};
    char *room = (char *)pz_buffer_reserve(&text, mpz_sizeinbase(number->digits, 10) + 2);
    text.size = strlen(mpz_get_str(room, 10, number->digits));
    pz_buffer_printf(&text, "e%" PRId64, shift - (int64_t)number->scale);
    const double real = strtod(pz_buffer_text(&text), NULL);
    pz_buffer_free(&text);
    return real;
}

/* An INTEGER or a REAL within 64 bits, and text beyond. */
static void set_number(sqlite3_context *context, decimal *number) {
    if (number->scale == 0 && mpz_fits_slong_p(number->digits))
        sqlite3_result_int64(context, mpz_get_si(number->digits));
    else if (fabs(real_of(number, 0)) < 0x1p63)
        sqlite3_result_double(context, real_of(number, 0));
    else
        set_result(context, number);
}

/* Makes `a` the quotient, to so many places. A half is rounded away from zero, as by round(). */
static void divide_to(decimal *a, decimal *b, size_t places) {
    align(a, b);
    multiply_by_power_of_ten(a->digits, places);
    mpz_mul_2exp(a->digits, a->digits, 1);
    mpz_tdiv_q(a->digits, a->digits, b->digits);
    (mpz_sgn(a->digits) < 0 ? mpz_fdiv_q_2exp : mpz_cdiv_q_2exp)(a->digits, a->digits, 1);
    a->scale = places;
}

/* Within one of the number of digits before the point, which is negative for a small fraction. */
static int64_t magnitude_of(const decimal *number) {
    return (int64_t)mpz_sizeinbase(number->digits, 10) - (int64_t)number->scale;
}

/* Division by zero gives NULL, as in SQL. */
static void divide(sqlite3_context *context, decimal *arguments) {
    decimal *a = &arguments[0], *b = &arguments[1];
    if (mpz_sgn(b->digits) == 0)
        return;
    align(a, b);
    const int64_t places =
        MAX(QUOTIENT_DIGITS - (magnitude_of(a) - magnitude_of(b)), LARGE_QUOTIENT_PLACES);
    divide_to(a, b, mpz_divisible_p(a->digits, b->digits) ? 0 : (size_t)places);
    set_number(context, a);
}

static void divide_to_places(sqlite3_context *context, decimal *arguments) {
    decimal *places = &arguments[2];
    drop_trailing_zeros(places, 0);
    if (places->scale > 0 || mpz_sgn(places->digits) < 0 ||
        mpz_cmp_ui(places->digits, MAX_EXPONENT) > 0) {
        sqlite3_result_error(
            context, "decimal_div: the places must be a whole number from 0 to 1000000", -1);
    } else if (mpz_sgn(arguments[1].digits) != 0) {
        divide_to(&arguments[0], &arguments[1], mpz_get_ui(places->digits));
        set_result(context, &arguments[0]);
    }
}

/* It has the sign of the dividend, as with SQL's %. */
static void modulo(sqlite3_context *context, decimal *arguments) {
    decimal *a = &arguments[0], *b = &arguments[1];
    if (mpz_sgn(b->digits) == 0)
        return;
    align(a, b);
    mpz_tdiv_r(a->digits, a->digits, b->digits);
    drop_trailing_zeros(a, 0);
    set_number(context, a);
}

/* NaN, which SQLite makes NULL, unless the number is positive. */
static double log10_of(const decimal *number) {
    const int64_t magnitude = magnitude_of(number);
    const int64_t shift = llabs(magnitude) < DBL_MAX_10_EXP - 1 ? 0 : magnitude;
    return mpz_sgn(number->digits) > 0 ? log10(real_of(number, -shift)) + (double)shift : NAN;
}

static void logarithm(sqlite3_context *context, decimal *arguments) {
    sqlite3_result_double(context, log10_of(&arguments[0]));
}

static void logarithm_to_base(sqlite3_context *context, decimal *arguments) {
    const double base = log10_of(&arguments[0]);
    if (base != 0)
        sqlite3_result_double(context, log10_of(&arguments[1]) / base);
}

static void apply(sqlite3_context *context, int count, sqlite3_value **values) {
    const function *called = sqlite3_user_data(context);
    decimal arguments[MAX_ARGUMENTS] = {0};
    bool known = true;
    for (int i = 0; i < count; i++) {
        mpz_init(arguments[i].digits);
        known = known && read_argument(context, values[i], &arguments[i]);
    }
    if (known)
        called->operation(context, arguments);
    for (int i = 0; i < count; i++)
        mpz_clear(arguments[i].digits);
}

static bool is_plain_count(pz_bytes text) {
    return pz_is_integer_text(text) && (text.data[0] > '0' || text.size == 1);
}

static bool parse_bytes(pz_bytes bytes, decimal *number) {
    pz_buffer text = {0};
    pz_buffer_assign(&text, bytes);
    const bool valid = parse(pz_buffer_text(&text), bytes.size, number);
    pz_buffer_free(&text);
    return valid;
}

static int alphabetical_order(pz_bytes a, pz_bytes b) {
    const size_t shared = a.size < b.size ? a.size : b.size;
    const int order = shared > 0 ? memcmp(a.data, b.data, shared) : 0;
    return order != 0 ? order : (a.size > b.size) - (a.size < b.size);
}

/* Numbers in order, and then any other text. It reads every form of number, since SQLite turns the
 * 1e20 of `solutions_exact > 1e20` into '1.0e+20'. */
static int collate(void *unused, int left_size, const void *left, int right_size,
                   const void *right) {
    (void)unused;
    const pz_bytes a = {left, (size_t)left_size}, b = {right, (size_t)right_size};
    if (is_plain_count(a) && is_plain_count(b))
        return a.size != b.size ? left_size - right_size : alphabetical_order(a, b);
    decimal x = {0}, y = {0};
    mpz_inits(x.digits, y.digits, NULL);
    const bool has_x = parse_bytes(a, &x), has_y = parse_bytes(b, &y);
    const int order = has_x != has_y ? has_y - has_x
                      : has_x        ? order_of(&x, &y)
                                     : alphabetical_order(a, b);
    mpz_clears(x.digits, y.digits, NULL);
    return order;
}

/* SQLite owns and zeroes this. The sum is NULL if a term is, or if there is none. */
typedef struct {
    bool started;
    int64_t terms, nulls;
    decimal total;
} running_sum;

static void accumulate(sqlite3_context *context, sqlite3_value *value, int32_t sign) {
    running_sum *sum = sqlite3_aggregate_context(context, sizeof *sum);
    if (!sum) {
        sqlite3_result_error_nomem(context);
        return;
    }
    if (!sum->started)
        mpz_init(sum->total.digits);
    sum->started = true;

    decimal term = {0};
    mpz_init(term.digits);
    if (read_argument(context, value, &term)) {
        align(&sum->total, &term);
        (sign > 0 ? mpz_add : mpz_sub)(sum->total.digits, sum->total.digits, term.digits);
        sum->terms += sign;
    } else {
        sum->nulls += sign;
    }
    mpz_clear(term.digits);
}

static void sum_step(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    accumulate(context, values[0], +1);
}

/* A row leaves the frame of a window function. */
static void sum_inverse(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    accumulate(context, values[0], -1);
}

static void sum_value(sqlite3_context *context) {
    const running_sum *sum = sqlite3_aggregate_context(context, 0);
    if (sum && sum->terms > 0 && sum->nulls == 0)
        set_result(context, &sum->total);
}

static void sum_final(sqlite3_context *context) {
    sum_value(context);
    running_sum *sum = sqlite3_aggregate_context(context, 0);
    if (sum && sum->started)
        mpz_clear(sum->total.digits);
}

/* Loaded by SELECT load_extension(), we may not replace the shell's own functions; they stay. */
static bool registered(int code) {
    return code == SQLITE_OK || code == SQLITE_BUSY;
}

int pz_register_decimals(sqlite3 *db) {
    static function sum = {"decimal_sum", 1, NULL};
    static function functions[] = {{"decimal_add", 2, add},
                                   {"decimal_sub", 2, subtract},
                                   {"decimal_mul", 2, multiply},
                                   {"decimal_cmp", 2, compare},
                                   {"decimal_div", 2, divide},
                                   {"decimal_div", 3, divide_to_places},
                                   {"decimal_mod", 2, modulo},
                                   {"decimal_log", 1, logarithm},
                                   {"decimal_log", 2, logarithm_to_base}};
    const int flags = SQLITE_UTF8 | PZ_SQLITE_PURE;

    int code = sqlite3_create_collation(db, "decimal", SQLITE_UTF8, NULL, collate);
    if (registered(code))
        code = sqlite3_create_window_function(db, sum.name, 1, flags, &sum, sum_step, sum_final,
                                              sum_value, sum_inverse, NULL);
    for (size_t i = 0; i < PZ_COUNT_OF(functions) && registered(code); i++)
        code = sqlite3_create_function(db, functions[i].name, functions[i].count, flags,
                                       &functions[i], apply, NULL, NULL);
    return registered(code) ? SQLITE_OK : code;
}
