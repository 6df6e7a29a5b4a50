/* Reads the selector of `puzzledb formula`, and writes a polynomial as an expression or as JSON. */
#include "puzzles/knights/count_formula.h"

#include <string.h>

static bool is_word(const pz_value *value, const char *word) {
    return value->count == 1 && strcmp(value->terms->word, word) == 0;
}

/* A number too large for 32 bits is past every limit, and stays so. */
static bool read_number(const pz_value *value, uint32_t *number) {
    if (!is_word(value, "") || value->terms->first != value->terms->last)
        return false;
    *number = value->terms->first < UINT32_MAX ? (uint32_t)value->terms->first : UINT32_MAX;
    return true;
}

pz_status pz_knights_formula_select(const pz_selector *selector, pz_knights_formula_query *query,
                                    pz_error *error) {
    const pz_value *m = &selector->values[PZ_KEY_M], *n = &selector->values[PZ_KEY_N];
    *query = (pz_knights_formula_query){.variable = 'n'};
    pz_formula_request *request = &query->request;
    if (strcmp(selector->puzzle, "knights") != 0)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "found '%s'; only knights have formulas, as in 'formula knights k=4'",
                       selector->puzzle);
    if (selector->values[PZ_KEY_ID].count || selector->values[PZ_KEY_WANT].count)
        return PZ_FAIL(error, PZ_BAD_INPUT, "a formula takes only k, and m or n");
    if (!read_number(&selector->values[PZ_KEY_K], &request->k))
        return PZ_FAIL(error, PZ_BAD_INPUT, "a formula needs one number of knights, such as k=4");
    if (m->count && n->count)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "a formula takes m or n, not both; 'puzzledb solve' counts a single board");

    if (is_word(m, "n") || is_word(n, "m")) {
        request->boards = PZ_FORMULA_SQUARE;
    } else if (m->count || n->count) {
        request->boards = PZ_FORMULA_STRIP;
        query->variable = m->count ? 'n' : 'm';
        if (!read_number(m->count ? m : n, &request->width))
            return PZ_FAIL(error, PZ_BAD_INPUT,
                           "a formula takes one number for a side, such as m=3, or m=n for square "
                           "boards");
    }
    return pz_formula_validate(request, error);
}

typedef struct {
    mpz_srcptr coefficient;
    uint32_t m_power, n_power;
    bool first;
} term;

typedef void term_writer(const pz_knights_formula_query *query, term t, FILE *out);

/* The terms that are not zero, by decreasing total degree and then by decreasing power of m.
 * Returns how many there are. */
static size_t write_terms(const pz_knights_formula_query *query, const pz_formula *formula,
                          term_writer *write, FILE *out) {
    size_t count = 0;
    for (uint32_t degree = formula->m_degree + formula->n_degree + 1; degree-- > 0;)
        for (uint32_t i = formula->m_degree + 1; i-- > 0;) {
            if (i > degree || degree - i > formula->n_degree)
                continue;
            const term t = {pz_formula_coefficient(formula, i, degree - i), i, degree - i, !count};
            if (mpz_sgn(t.coefficient) == 0)
                continue;
            write(query, t, out);
            count++;
        }
    return count;
}

static void write_power(char variable, uint32_t power, const char **separator, FILE *out) {
    if (power == 0)
        return;
    fprintf(out, "%s%c", *separator, variable);
    if (power > 1)
        fprintf(out, "^%u", power);
    *separator = "*";
}

static void write_plain_term(const pz_knights_formula_query *query, term t, FILE *out) {
    const bool negative = mpz_sgn(t.coefficient) < 0;
    fputs(t.first ? (negative ? "-" : "") : negative ? " - " : " + ", out);
    const char *separator = "";
    if (mpz_cmpabs_ui(t.coefficient, 1) != 0 || t.m_power + t.n_power == 0) {
        mpz_t magnitude;
        mpz_init(magnitude);
        mpz_abs(magnitude, t.coefficient);
        mpz_out_str(out, 10, magnitude);
        mpz_clear(magnitude);
        separator = "*";
    }
    write_power('m', t.m_power, &separator, out);
    write_power(query->variable, t.n_power, &separator, out);
}

static void write_expression(const pz_knights_formula_query *query, const pz_formula *formula,
                             FILE *out) {
    const bool fraction = mpz_cmp_ui(pz_formula_denominator(formula), 1) != 0;
    fputs(fraction ? "(" : "", out);
    if (write_terms(query, formula, write_plain_term, out) == 0)
        fputs("0", out);
    if (fraction)
        gmp_fprintf(out, ")/%Zd", pz_formula_denominator(formula));
}

static bool has_two_variables(const pz_knights_formula_query *query) {
    return query->request.boards == PZ_FORMULA_ANY_BOARD;
}

void pz_knights_formula_write_text(const pz_knights_formula_query *query, const pz_formula *formula,
                                   FILE *out) {
    write_expression(query, formula, out);
    fputs("\nHolds for ", out);
    if (has_two_variables(query))
        fprintf(out, "m >= %u and ", formula->valid_from);
    fprintf(out, "%c >= %u.\n", query->variable, formula->valid_from);
}

/* Coefficients are strings, because most JSON readers round large numbers. */
static void write_json_term(const pz_knights_formula_query *query, term t, FILE *out) {
    gmp_fprintf(out, "%s\n    {\"coefficient\": \"%Zd\", ", t.first ? "" : ",", t.coefficient);
    if (has_two_variables(query))
        fprintf(out, "\"m\": %u, ", t.m_power);
    fprintf(out, "\"%c\": %u}", query->variable, t.n_power);
}

void pz_knights_formula_write_json(const pz_knights_formula_query *query, const pz_formula *formula,
                                   FILE *out) {
    const pz_formula_request *request = &query->request;
    fprintf(out, "{\n  \"k\": %u,\n  \"board\": \"", request->k);
    if (request->boards != PZ_FORMULA_STRIP)
        fputs(has_two_variables(query) ? "m x n" : "n x n", out);
    else if (query->variable == 'n')
        fprintf(out, "%u x n", request->width);
    else
        fprintf(out, "m x %u", request->width);
    fprintf(out, "\",\n  \"valid_from\": %u,\n  \"expression\": \"", formula->valid_from);
    write_expression(query, formula, out);
    gmp_fprintf(out, "\",\n  \"denominator\": \"%Zd\",\n  \"terms\": [",
                pz_formula_denominator(formula));
    write_terms(query, formula, write_json_term, out);
    fputs("\n  ]\n}\n", out);
}
