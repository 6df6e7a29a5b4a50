/* Follows exact counts through the result columns of a SELECT, and the names that those get. */
#pragma once

#include "sqlext/exactness.h"

/* The names from anywhere in a query, each with the greatest kind that it stands for. */
typedef struct {
    pz_operand *items;
    size_t count, capacity;
    bool has_grown;
} pz_aliases;

/* The results of all the parts of a SELECT. Each row of a VALUES is a part. */
typedef struct {
    pz_operands values;
    size_t parts;
    bool has_star;
    bool compares_rows; /* by ORDER BY, or by any compound but UNION ALL */
    bool matches_rows;  /* by EXCEPT or INTERSECT */
} pz_results;

bool pz_has_exact_ending(pz_token name);
pz_sql_kind pz_kind_of_column(const pz_aliases *aliases, pz_token name);

/* Declares the columns that must be exact, and adds their names to the aliases. `names` is the
 * (a, b) that WITH gives them, or NULL. */
void pz_settle_columns(pz_edits *edits, pz_aliases *aliases, pz_results *select, const char *names,
                       bool is_subquery);
