#include "sqlext/exactness.h"

#include <string.h>
#include <sys/param.h>

#include "base/memory.h"

pz_sql_kind pz_greatest_kind(const pz_operands *operands, size_t column) {
    pz_sql_kind greatest = PZ_SQL_FIXED;
    for (size_t i = 0; i < operands->count; i++)
        if (operands->items[i].column == column)
            greatest = MAX(greatest, operands->items[i].kind);
    return greatest;
}

void pz_declare_exact(pz_edits *edits, pz_operand *operand) {
    if (operand->kind != PZ_SQL_DECLARED)
        pz_edits_enclose(edits, operand->text, "(CAST(", " AS TEXT) COLLATE decimal)");
    operand->kind = PZ_SQL_DECLARED;
}

void pz_pass_on(pz_edits *edits, pz_operand *result, pz_sql_kind kind) {
    result->kind = MIN(MAX(kind, PZ_SQL_PLAIN), PZ_SQL_EXACT);
    if (kind >= PZ_SQL_EXACT)
        pz_declare_exact(edits, result);
    else if (kind == PZ_SQL_QUOTIENT)
        pz_edits_enclose(edits, result->text, "(", " COLLATE decimal)");
}

void pz_guard(pz_edits *edits, const pz_operand *operand, const char *purpose) {
    PZ_AUTO_FREE char *opening = pz_xasprintf("(puzzledb_for_%s(", purpose);
    pz_edits_enclose(edits, operand->text, opening, "))");
}

/* A literal takes the affinity and the collation of the other side. Any other value may bring its
 * own, as a column of a subquery does. */
static void compare_column(pz_edits *edits, pz_operands *operands, size_t column,
                           bool for_equality) {
    size_t counts = 0;
    for (size_t i = 0; i < operands->count; i++)
        counts +=
            operands->items[i].column == column && operands->items[i].kind >= PZ_SQL_CALCULATED;
    const bool has_text = pz_greatest_kind(operands, column) >= PZ_SQL_QUOTIENT;
    for (size_t i = 0; i < operands->count; i++) {
        pz_operand *operand = &operands->items[i];
        if (operand->column != column || operand->kind == PZ_SQL_FIXED)
            continue;
        if (for_equality && counts > 1 && operand->kind == PZ_SQL_CALCULATED)
            pz_guard(edits, operand, "equality");
        if (has_text)
            pz_declare_exact(edits, operand);
    }
}

void pz_make_comparable(pz_edits *edits, pz_operands *operands, bool for_equality) {
    size_t columns = 0;
    for (size_t i = 0; i < operands->count; i++)
        columns = MAX(columns, operands->items[i].column + 1);
    for (size_t column = 0; column < columns; column++)
        compare_column(edits, operands, column, for_equality);
}

/* Some operators would give a result that looks exact, or none, for a count that is too large for
 * them. The others give a REAL, whose exponent shows that it is rounded. The difference of two
 * such REALs may have no exponent, and no right digit. */
pz_sql_kind pz_guard_operator(pz_edits *edits, pz_token sign, const pz_operand *left,
                              const pz_operand *right) {
    const pz_operand *const operands[] = {left, right};
    for (size_t i = 0; i < PZ_COUNT_OF(operands); i++) {
        if (pz_token_is(sign, "%"))
            pz_guard(edits, operands[i], "remainder");
        else if (pz_token_is_one_of(sign, PZ_WORDS("&", "|", "<<", ">>")))
            pz_guard(edits, operands[i], "bits");
        else if (pz_token_is(sign, "/") && operands[i]->kind >= PZ_SQL_CALCULATED)
            pz_guard(edits, operands[i], "quotient");
        else if (pz_token_is(sign, "-") && MIN(left->kind, right->kind) >= PZ_SQL_CALCULATED)
            pz_guard(edits, operands[i], "difference");
    }
    const bool is_arithmetic = pz_token_is_one_of(sign, PZ_WORDS("+", "-", "*", "/"));
    return is_arithmetic && MAX(left->kind, right->kind) >= PZ_SQL_CALCULATED ? PZ_SQL_CALCULATED
                                                                              : PZ_SQL_PLAIN;
}

/* Whether printf makes an integer of this argument, which is 1 for the first after the format. */
static bool prints_integer(pz_token format, size_t argument) {
    for (const char *at = format.start; at < format.end && argument > 0; at++) {
        if (*at != '%')
            continue;
        at += 1 + strspn(at + 1, "-+ #,!.0123456789l");
        if (*at != '%' && --argument == 0)
            return *at && strchr("diuxXo", *at);
    }
    return false;
}

static bool is_cast_to_integer(const pz_operand *value) {
    const pz_token type = pz_token_at(pz_token_at(value->text.end).end);
    return pz_token_is_one_of(type, PZ_WORDS("INTEGER", "INT", "BIGINT", "INT8"));
}

bool pz_is_quotient(pz_token function, const pz_operands *arguments) {
    return pz_token_is_one_of(function, PZ_WORDS("decimal_div", "decimal_mod")) &&
           arguments->count == 2;
}

void pz_treat_call(pz_edits *edits, pz_token function, pz_operands *arguments, pz_operand *call) {
    pz_sql_kind greatest = PZ_SQL_PLAIN;
    for (size_t i = 0; i < arguments->count; i++)
        greatest = MAX(greatest, arguments->items[i].kind);
    for (size_t i = 0; i < arguments->count; i++) {
        pz_operand *argument = &arguments->items[i];
        if (pz_token_is(function, "mod"))
            pz_guard(edits, argument, "mod");
        else if (pz_token_is(function, "CAST") && is_cast_to_integer(argument))
            pz_guard(edits, argument, "integer");
        else if (pz_token_is_one_of(function, PZ_WORDS("printf", "format")) &&
                 prints_integer(arguments->items[0].text, i))
            pz_guard(edits, argument, "printf");
        else if (pz_token_is_one_of(function, PZ_WORDS("max", "min", "nullif")) &&
                 arguments->count > 1 && greatest >= PZ_SQL_EXACT)
            pz_declare_exact(edits, argument); /* these take any text for more than any number */
    }
    if (pz_token_is_one_of(function,
                           PZ_WORDS("max", "min", "coalesce", "ifnull", "nullif", "iif", "lag",
                                    "lead", "first_value", "last_value", "nth_value")))
        pz_pass_on(edits, call, greatest);
    else if (pz_is_quotient(function, arguments))
        pz_pass_on(edits, call, PZ_SQL_QUOTIENT);
    else if (pz_token_is_one_of(function, PZ_WORDS("decimal_sum", "decimal_add", "decimal_sub",
                                                   "decimal_div", "decimal_mul")))
        pz_pass_on(edits, call, PZ_SQL_EXACT);
    else if (pz_token_is_one_of(function, PZ_WORDS("abs", "round", "total", "sum", "avg")))
        call->kind = MIN(greatest, PZ_SQL_CALCULATED);
}

void pz_treat_literal(pz_edits *edits, pz_operand *literal) {
    static const char largest[] = "9223372036854775808"; /* which a minus sign makes fit */
    const char *digits = literal->text.start + strspn(literal->text.start, "0");
    const size_t length = strspn(digits, "0123456789");
    literal->kind = PZ_SQL_FIXED;
    if (digits + length != literal->text.end || length < strlen(largest) ||
        (length == strlen(largest) && strncmp(digits, largest, length) <= 0))
        return;
    pz_edits_enclose(edits, literal->text, "('", "')");
    literal->kind = PZ_SQL_EXACT;
}
