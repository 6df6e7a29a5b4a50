#include "sqlext/calls.h"

#include <string.h>
#include <sys/param.h>

#include "base/memory.h"

/* Whether printf writes every digit of this argument, which is 1 for the first after the format. */
static bool prints_digits(pz_token format, size_t argument) {
    size_t taken = 0;
    for (const char *at = format.start; at < format.end; at++) {
        if (*at != '%')
            continue;
        for (at++; *at && strchr("-+ #,!.0123456789l*", *at); at++)
            taken += *at == '*';
        if (*at != '%' && ++taken == argument)
            return *at && strchr("diuxXof", *at);
    }
    return false;
}

/* SQLite goes by such parts of the name of a type. */
static bool is_cast_to(const pz_operand *value, const char *part) {
    const char *type = pz_token_at(value->text.end).end;
    const pz_token end = pz_token_find(pz_token_at(type), PZ_WORDS("("));
    PZ_AUTO_FREE char *name = pz_xstrndup(type, (size_t)(end.start - type));
    return strcasestr(name, part) != NULL;
}

static void treat_argument(pz_edits *edits, pz_token function, pz_operands *arguments, size_t index,
                           pz_sql_kind greatest) {
    pz_operand *argument = &arguments->items[index];
    if (pz_token_is(function, "mod")) {
        pz_guard(edits, argument, "mod");
    } else if (pz_token_is(function, "CAST") && is_cast_to(argument, "INT")) {
        pz_guard(edits, argument, "integer");
    } else if (pz_token_is_one_of(function, PZ_WORDS("printf", "format"))) {
        if (prints_digits(arguments->items[0].text, index))
            pz_guard(edits, argument, "printf");
    } else if (pz_token_is_one_of(function, PZ_WORDS("max", "min", "nullif"))) {
        if (arguments->count > 1 && greatest >= PZ_SQL_EXACT)
            pz_declare_exact(edits, argument); /* these take any text for more than any number */
        else
            pz_make_sortable(edits, argument);
    }
}

static pz_sql_kind kind_of_call(pz_token function, const pz_operands *arguments,
                                pz_sql_kind greatest) {
    const pz_sql_kind calculated = MIN(greatest, PZ_SQL_CALCULATED);
    if (pz_token_is_one_of(function,
                           PZ_WORDS("max", "min", "coalesce", "ifnull", "nullif", "iif", "lag",
                                    "lead", "first_value", "last_value", "nth_value")))
        return pz_passed_on(greatest);
    if (pz_token_is_one_of(function,
                           PZ_WORDS("decimal_sum", "decimal_add", "decimal_sub", "decimal_mul")))
        return PZ_SQL_EXACT;
    if (pz_token_is_one_of(function, PZ_WORDS("decimal_div", "decimal_mod")))
        return arguments->count == 2 ? PZ_SQL_QUOTIENT : PZ_SQL_EXACT;
    if (pz_token_is_one_of(function, PZ_WORDS("pow", "power", "exp")))
        return MAX(calculated, PZ_SQL_APPROXIMATE);
    if (pz_token_is(function, "CAST") && arguments->count > 0)
        return greatest >= PZ_SQL_EXACT && is_cast_to(arguments->items, "TEXT") ? PZ_SQL_EXACT
                                                                                : calculated;
    return pz_token_is_one_of(function, PZ_WORDS("abs", "round", "floor", "ceil", "ceiling",
                                                 "trunc", "sqrt", "total", "sum", "avg"))
               ? calculated
               : PZ_SQL_PLAIN;
}

void pz_treat_call(pz_edits *edits, pz_token function, pz_operands *arguments, bool may_be_sorted,
                   pz_operand *call) {
    pz_sql_kind greatest = PZ_SQL_PLAIN;
    for (size_t i = 0; i < arguments->count; i++)
        greatest = MAX(greatest, arguments->items[i].kind);
    for (size_t i = 0; i < arguments->count; i++)
        treat_argument(edits, function, arguments, i, greatest);
    call->kind = kind_of_call(function, arguments, greatest);
    if (may_be_sorted && call->kind == PZ_SQL_QUOTIENT)
        pz_guard(edits, call, "order");
}
