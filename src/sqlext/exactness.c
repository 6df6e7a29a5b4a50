#include "sqlext/exactness.h"

#include <ctype.h>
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

size_t pz_count_columns(const pz_operands *operands) {
    size_t columns = 0;
    for (size_t i = 0; i < operands->count; i++)
        columns = MAX(columns, operands->items[i].column + 1);
    return columns;
}

pz_sql_kind pz_passed_on(pz_sql_kind greatest) {
    return MIN(MAX(greatest, PZ_SQL_PLAIN), PZ_SQL_EXACT);
}

void pz_guard(pz_edits *edits, const pz_operand *operand, const char *purpose) {
    PZ_AUTO_FREE char *opening = pz_xasprintf(" puzzledb_for_%s(", purpose);
    pz_edits_enclose(edits, operand->text, opening, ")");
}

/* As text, a large REAL would pass for an exact count. */
void pz_declare_exact(pz_edits *edits, pz_operand *operand) {
    if (operand->kind == PZ_SQL_DECLARED)
        return;
    if (operand->kind > PZ_SQL_PLAIN && !(operand->kind == PZ_SQL_EXACT && operand->name.start))
        pz_guard(edits, operand, "digits");
    pz_edits_enclose(edits, operand->text, " CAST(", " AS TEXT) COLLATE decimal ");
    operand->kind = PZ_SQL_DECLARED;
}

static bool is_beyond_64_bits(pz_token number) {
    static const char largest[] = "9223372036854775808"; /* which a minus sign makes fit */
    const char *digits = number.start + strspn(number.start, "0");
    const size_t length = strspn(digits, "0123456789");
    return digits + length == number.end &&
           (length > strlen(largest) ||
            (length == strlen(largest) && strncmp(digits, largest, length) > 0));
}

void pz_treat_literal(pz_edits *edits, pz_operand *literal) {
    literal->kind = is_beyond_64_bits(literal->text) ? PZ_SQL_EXACT : PZ_SQL_FIXED;
    if (literal->kind == PZ_SQL_EXACT)
        pz_edits_enclose(edits, literal->text, " '", "' ");
}

void pz_make_sortable(pz_edits *edits, pz_operand *value) {
    const pz_token text = value->text;
    if (value->name.start)
        return;
    if (value->kind == PZ_SQL_EXACT ||
        (*text.start == '\'' && is_beyond_64_bits((pz_token){text.start + 1, text.end - 1})))
        pz_declare_exact(edits, value);
    else if (value->kind == PZ_SQL_QUOTIENT)
        pz_edits_enclose(edits, text, "", " COLLATE decimal ");
    else if (value->kind == PZ_SQL_CALCULATED)
        pz_guard(edits, value, "finite");
}

/* In text there are no distances, so a frame such as RANGE 10 PRECEDING would hold only ties. */
void pz_treat_term(pz_edits *edits, pz_operand *term) {
    pz_token range = pz_token_at(term->text.end);
    while (pz_token_is_one_of(range, PZ_WORDS("ASC", "DESC", "NULLS", "FIRST", "LAST")))
        range = pz_token_after(range);
    bool has_distance = false;
    if (pz_token_is(range, "RANGE"))
        for (pz_token at = range; *at.start && !pz_token_is(at, ")"); at = pz_token_after(at))
            has_distance |= isdigit((unsigned char)*at.start) != 0;
    if (has_distance && term->kind >= PZ_SQL_EXACT)
        pz_edits_enclose(edits, term->text, " CAST(", " AS NUMERIC)");
    else
        pz_make_sortable(edits, term);
}

/* Beside a value that may be rounded, a count is rounded too. Otherwise all are compared as digits.
 * A literal takes the affinity and the collation of the other side, but any other value may bring
 * its own, as a column of a subquery does. */
static void compare_column(pz_edits *edits, pz_operands *operands, size_t column,
                           bool for_equality) {
    size_t counts = 0;
    bool has_rounded = false;
    for (size_t i = 0; i < operands->count; i++) {
        const pz_sql_kind kind = operands->items[i].kind;
        if (operands->items[i].column == column) {
            counts += kind >= PZ_SQL_CALCULATED;
            has_rounded |= kind == PZ_SQL_APPROXIMATE || kind == PZ_SQL_CALCULATED;
        }
    }
    const bool has_text = pz_greatest_kind(operands, column) >= PZ_SQL_QUOTIENT;
    for (size_t i = 0; i < operands->count; i++) {
        pz_operand *operand = &operands->items[i];
        if (operand->column != column || operand->kind == PZ_SQL_FIXED)
            continue;
        if (for_equality && operand->name.start && pz_token_is(operand->name, "number"))
            continue; /* knight_boards can look it up only as it is */
        if (operand->kind == PZ_SQL_CALCULATED && counts > 1)
            pz_guard(edits, operand, for_equality ? "digits" : "finite");
        else if (operand->kind == PZ_SQL_APPROXIMATE && has_text)
            pz_guard(edits, operand, "finite");
        else if (has_rounded && operand->kind >= PZ_SQL_QUOTIENT)
            pz_edits_enclose(edits, operand->text, " CAST(", " AS NUMERIC)");
        else if (!has_rounded && has_text)
            pz_declare_exact(edits, operand);
    }
}

void pz_make_comparable(pz_edits *edits, pz_operands *operands, bool for_equality) {
    for (size_t column = 0, columns = pz_count_columns(operands); column < columns; column++)
        compare_column(edits, operands, column, for_equality);
}

/* Some operators would give a result that looks exact, or none, for a count that is too large for
 * them. The others give a REAL, whose exponent shows that it is rounded. The difference of two
 * such REALs may have no exponent, and no right digit. */
pz_sql_kind pz_guard_operator(pz_edits *edits, pz_token sign, const pz_operand *left,
                              const pz_operand *right) {
    const pz_operand *const operands[] = {left, right};
    const bool subtracts =
        pz_token_is(sign, "-") ||
        (pz_token_is(sign, "+") && (*left->text.start == '-' || *right->text.start == '-'));
    if (pz_token_is(sign, "/") && right->kind == PZ_SQL_APPROXIMATE) /* or infinity would give 0 */
        pz_edits_enclose(edits, right->text, " nullif(", ", 9e999)");
    for (size_t i = 0; i < PZ_COUNT_OF(operands); i++) {
        if (pz_token_is(sign, "%"))
            pz_guard(edits, operands[i], "remainder");
        else if (pz_token_is_one_of(sign, PZ_WORDS("&", "|", "<<", ">>")))
            pz_guard(edits, operands[i], "bits");
        else if (pz_token_is(sign, "/") && operands[i]->kind >= PZ_SQL_CALCULATED)
            pz_guard(edits, operands[i], "quotient");
        else if (subtracts && MIN(left->kind, right->kind) >= PZ_SQL_CALCULATED)
            pz_guard(edits, operands[i], "difference");
    }
    if (!pz_token_is_one_of(sign, PZ_WORDS("+", "-", "*", "/")))
        return PZ_SQL_PLAIN;
    return MIN(pz_passed_on(MAX(left->kind, right->kind)), PZ_SQL_CALCULATED);
}
