/* Wherever SQLite needs an integer, it takes any larger number for 2^63 - 1. Its mod() rounds one
 * past 2^53, and its / takes one past 1e308 for infinity. Its + - and * round one past 64 bits. The
 * rewritten query passes such operands through functions that refuse a number that is too large. */
#include <math.h>
#include <stddef.h>

#include "base/memory.h"
#include "sqlext/sqlext.h"

typedef struct {
    const char *name;
    bool (*allows)(sqlite3_value *value); /* NULL allows nothing */
    const char *refusal;
} guard;

static double size_of(sqlite3_value *value) {
    return fabs(sqlite3_value_double(value));
}

static bool is_finite(sqlite3_value *value) {
    return isfinite(size_of(value));
}

static bool fits_a_real(sqlite3_value *value) {
    return size_of(value) < 0x1p53;
}

static bool fits_an_integer(sqlite3_value *value) {
    const int type = sqlite3_value_type(value);
    return type == SQLITE_INTEGER || size_of(value) < (type == SQLITE_FLOAT ? 0x1p53 : 0x1p63);
}

/* SQLite writes a REAL with 15 digits. */
static bool has_all_digits(sqlite3_value *value) {
    return sqlite3_value_type(value) != SQLITE_FLOAT || size_of(value) < 1e15;
}

/* SQLite puts any text after any number, which is wrong for a negative quotient beyond 64 bits. */
static bool sorts_rightly(sqlite3_value *value) {
    return sqlite3_value_type(value) != SQLITE_TEXT || sqlite3_value_double(value) >= 0;
}

static void pass_or_refuse(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    const guard *called = sqlite3_user_data(context);
    if (called->allows && called->allows(values[0]))
        sqlite3_result_value(context, values[0]);
    else
        sqlite3_result_error(context, called->refusal, -1);
}

int pz_register_guards(sqlite3 *db) {
    static guard guards[] = {
        {"puzzledb_for_remainder", fits_an_integer,
         "a count is too large for %; use decimal_mod(x, y)"},
        {"puzzledb_for_quotient", is_finite, "a count is too large for /; use decimal_div(x, y)"},
        {"puzzledb_for_difference", fits_an_integer,
         "a count is too large for -; use decimal_sub(x, y)"},
        {"puzzledb_for_digits", has_all_digits,
         "a rounded count would pass for an exact one; use decimal_add(x, y), decimal_sub, "
         "decimal_mul and decimal_div on exact columns, or use only approximate columns such as "
         "solutions"},
        {"puzzledb_for_finite", is_finite,
         "a count or a calculation passes 1e308; use exact columns, with decimal_mul(x, y), "
         "decimal_sub or "
         "decimal_log"},
        {"puzzledb_for_star", NULL,
         "where EXCEPT or INTERSECT compares exact counts, name the columns in place of *"},
        {"puzzledb_for_order", sorts_rightly,
         "a negative quotient or remainder is too large to be sorted; use decimal_div(x, y, "
         "places)"},
        {"puzzledb_for_mod", fits_a_real, "a count is too large for mod(); use decimal_mod(x, y)"},
        {"puzzledb_for_bits", fits_an_integer,
         "a count is too large for bitwise operators; use decimal_mod(x, y) and decimal_div(x, y)"},
        {"puzzledb_for_printf", fits_an_integer,
         "a count is too large for %d and %f; use %s and the exact column, such as "
         "solutions_exact"},
        {"puzzledb_for_integer", fits_an_integer,
         "a count is too large for an INTEGER; leave out the CAST, as exact counts sort and "
         "compare as numbers"}};
    for (size_t i = 0; i < PZ_COUNT_OF(guards); i++) {
        const int code =
            sqlite3_create_function(db, guards[i].name, 1, SQLITE_UTF8 | PZ_SQLITE_PURE, &guards[i],
                                    pass_or_refuse, NULL, NULL);
        if (code != SQLITE_OK && code != SQLITE_BUSY) /* an earlier load has added it */
            return code;
    }
    return SQLITE_OK;
}
