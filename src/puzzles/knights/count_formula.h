/* Knights formulas as text: the selector that asks for one, and its two output formats. */
#pragma once

#include <stdio.h>

#include "puzzles/selector.h"
#include "solvers/knights/count/formula.h"

typedef struct {
    pz_formula_request request;
    char variable; /* the name of a single variable: 'n', or 'm' if the selector fixes n */
} pz_knights_formula_query;

/* Fails with PZ_BAD_INPUT unless the selector names one formula within the limits. */
pz_status pz_knights_formula_select(const pz_selector *selector, pz_knights_formula_query *query,
                                    pz_error *error);

void pz_knights_formula_write_text(const pz_knights_formula_query *query, const pz_formula *formula,
                                   FILE *out);
void pz_knights_formula_write_json(const pz_knights_formula_query *query, const pz_formula *formula,
                                   FILE *out);
