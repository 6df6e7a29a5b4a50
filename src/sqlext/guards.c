/* Wherever SQLite needs an integer, it takes any larger number for 2^63 - 1. Its mod() rounds one
 * past 2^53, and its / takes one past 1e308 for infinity. Its + - and * round one past 64 bits. The
 * rewritten query passes such operands through functions that refuse a number that is too large. */
#include <math.h>
#include <stddef.h>

#include "base/memory.h"
#include "sqlext/sqlext.h"

typedef struct {
    const char *name;
    double limit; /* NAN for the guard that has none */
    const char *refusal;
} guard;

static void pass_below_limit(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    const guard *called = sqlite3_user_data(context);
    /* The largest integers round up to 2^63. */
    if (fabs(sqlite3_value_double(values[0])) < called->limit ||
        (sqlite3_value_type(values[0]) == SQLITE_INTEGER && called->limit == 0x1p63))
        sqlite3_result_value(context, values[0]);
    else
        sqlite3_result_error(context, called->refusal, -1);
}

/* SQLite puts any text after any number, which is wrong for a negative quotient beyond 64 bits. */
static void pass_if_in_order(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    if (sqlite3_value_type(values[0]) == SQLITE_TEXT && sqlite3_value_double(values[0]) < 0)
        sqlite3_result_error(context, ((const guard *)sqlite3_user_data(context))->refusal, -1);
    else
        sqlite3_result_value(context, values[0]);
}

int pz_register_guards(sqlite3 *db) {
    static guard guards[] = {
        {"puzzledb_for_remainder", 0x1p63, "a count is too large for %; use decimal_mod(x, y)"},
        {"puzzledb_for_quotient", INFINITY, "a count is too large for /; use decimal_div(x, y)"},
        {"puzzledb_for_difference", 0x1p63, "a count is too large for -; use decimal_sub(x, y)"},
        {"puzzledb_for_equality", 0x1p63,
         "a count is rounded by + - * or / before it is compared; use decimal_add(x, y), "
         "decimal_sub, decimal_mul or decimal_div"},
        {"puzzledb_for_star", 0,
         "where EXCEPT or INTERSECT compares exact counts, name the columns in place of *"},
        {"puzzledb_for_order", NAN,
         "a negative quotient or remainder is too large to be sorted; use decimal_div(x, y, "
         "places)"},
        {"puzzledb_for_mod", 0x1p53, "a count is too large for mod(); use decimal_mod(x, y)"},
        {"puzzledb_for_bits", 0x1p63,
         "a count is too large for bitwise operators; use decimal_mod(x, y) and decimal_div(x, y)"},
        {"puzzledb_for_printf", 0x1p63,
         "a count is too large for %d; use %s and the exact column, such as solutions_exact"},
        {"puzzledb_for_integer", 0x1p63,
         "a count is too large for an INTEGER; leave out the CAST, as exact counts sort and "
         "compare as numbers"}};
    for (size_t i = 0; i < PZ_COUNT_OF(guards); i++) {
        const int code = sqlite3_create_function(
            db, guards[i].name, 1, SQLITE_UTF8 | PZ_SQLITE_PURE, &guards[i],
            isnan(guards[i].limit) ? pass_if_in_order : pass_below_limit, NULL, NULL);
        if (code != SQLITE_OK && code != SQLITE_BUSY) /* an earlier load has added it */
            return code;
    }
    return SQLITE_OK;
}
