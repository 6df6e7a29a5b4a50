/* sum(), avg() and total(), in place of SQLite's own. The first two would round a long exact count,
 * and skip one that is pending, without a word. These do neither when they add integers that are
 * written as text. All three refuse rounded terms that could cancel, as in an alternating sum. For
 * any other values they are the same as SQLite's. */
#include <math.h>
#include <stdint.h>

#include "sqlext/sqlext.h"
#include "table/cell.h"

/* SQLite aligns its memory to 8 bytes only. */
typedef __int128 unaligned_int128 __attribute__((aligned(8)));

/* SQLite owns and zeroes this. It counts each kind of term, since a window also removes terms. */
typedef struct {
    int64_t terms, nulls, reals, exact_counts;
    int64_t large[2];         /* the terms from 2^53 on, by whether they are negative */
    unaligned_int128 integer; /* the sum of the terms that are not reals */
    double real, rounded;     /* the sum of all the terms, and what rounding has taken from it */
} running_sum;

/* Neumaier's summation. */
static void add_real(running_sum *sum, double term) {
    const double total = sum->real + term;
    sum->rounded +=
        fabs(sum->real) > fabs(term) ? (sum->real - total) + term : (term - total) + sum->real;
    sum->real = total;
}

static double real_sum(const running_sum *sum) {
    return isfinite(sum->rounded) ? sum->real + sum->rounded : sum->real;
}

static bool is_exact_count(sqlite3_value *value) {
    const uint8_t *text =
        sqlite3_value_type(value) == SQLITE_TEXT ? sqlite3_value_text(value) : NULL;
    return text && pz_is_integer_text((pz_bytes){text, (size_t)sqlite3_value_bytes(value)});
}

static void accumulate(sqlite3_context *context, sqlite3_value *value, int32_t sign) {
    running_sum *sum = sqlite3_aggregate_context(context, sizeof *sum);
    if (!sum) {
        sqlite3_result_error_nomem(context);
        return;
    }
    sum->exact_counts += is_exact_count(value) ? sign : 0;
    const int type = sqlite3_value_numeric_type(value);
    if (type == SQLITE_NULL) {
        sum->nulls += sign;
        return;
    }
    sum->terms += sign;
    const double term = sqlite3_value_double(value);
    sum->large[term < 0] += fabs(term) >= 0x1p53 ? sign : 0;
    add_real(sum, sign * term);
    if (type == SQLITE_INTEGER)
        sum->integer += sign * (__int128)sqlite3_value_int64(value);
    else
        sum->reals += sign;
}

static void step(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    accumulate(context, values[0], +1);
}

static void inverse(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    accumulate(context, values[0], -1);
}

/* Makes that the call's error. */
static bool could_cancel(sqlite3_context *context, const running_sum *sum) {
    const bool could = sum && sum->reals > 0 && sum->large[false] > 0 && sum->large[true] > 0;
    if (could)
        sqlite3_result_error(context,
                             "rounded terms of both signs may leave no right digit; use "
                             "decimal_sum(x) with decimal_mul(x, y) on exact columns",
                             -1);
    return could;
}

/* NULL if the result is. */
static const running_sum *known_sum(sqlite3_context *context) {
    const running_sum *sum = sqlite3_aggregate_context(context, 0);
    return sum && sum->terms > 0 && (sum->exact_counts == 0 || sum->nulls == 0) ? sum : NULL;
}

static bool real_would_round_counts(const running_sum *sum) {
    return sum->exact_counts > 0 && fabs(real_sum(sum)) >= 0x1p53;
}

static void sum_value(sqlite3_context *context) {
    const running_sum *sum = known_sum(context);
    if (!sum || could_cancel(context, sum))
        return;
    if (sum->reals == 0 && sum->integer == (int64_t)sum->integer)
        sqlite3_result_int64(context, (int64_t)sum->integer);
    else if (real_would_round_counts(sum))
        sqlite3_result_error(context, "sum() would round these counts; use decimal_sum(x)", -1);
    else if (sum->reals > 0)
        sqlite3_result_double(context, real_sum(sum));
    else
        sqlite3_result_error(context, "integer overflow", -1);
}

static void avg_value(sqlite3_context *context) {
    const running_sum *sum = known_sum(context);
    if (!sum || could_cancel(context, sum))
        return;
    if (real_would_round_counts(sum))
        sqlite3_result_error(context,
                             "avg() would round these counts; use decimal_div(decimal_sum(x), "
                             "count(*), 2), for two decimal places",
                             -1);
    else
        sqlite3_result_double(context, real_sum(sum) / (double)sum->terms);
}

static void total_value(sqlite3_context *context) {
    const running_sum *sum = sqlite3_aggregate_context(context, 0);
    if (!could_cancel(context, sum))
        sqlite3_result_double(context, sum && sum->terms > 0 ? real_sum(sum) : 0);
}

/* While a statement runs, as SELECT load_extension() does, SQLite lets no function be replaced. But
 * one for another encoding may be added, and it still comes before the built-in one. */
static int replace(sqlite3 *db, const char *name, void (*value)(sqlite3_context *)) {
    return sqlite3_create_window_function(db, name, 1, SQLITE_UTF16 | PZ_SQLITE_PURE, NULL, step,
                                          value, value, inverse, NULL);
}

int pz_register_sums(sqlite3 *db) {
    int code = replace(db, "sum", sum_value);
    if (code == SQLITE_OK)
        code = replace(db, "avg", avg_value);
    if (code == SQLITE_OK)
        code = replace(db, "total", total_value);
    return code == SQLITE_BUSY ? SQLITE_OK : code; /* an earlier load has added them */
}
