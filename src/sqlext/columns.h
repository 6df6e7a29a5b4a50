/* Follows exact counts through the result columns of a SELECT, and the names that those get. */
#pragma once

#include "sqlext/exactness.h"

typedef struct {
    pz_token name;
    pz_sql_kind kind;
    const char *outermost_from; /* where the outermost SELECT may start to use it; else NULL */
} pz_alias;

/* The names that a query gives to counts. Those of subqueries are taken to hold everywhere. */
typedef struct {
    pz_alias *items;
    size_t count, capacity;
    bool has_grown;
} pz_aliases;

typedef enum { PZ_OUTERMOST, PZ_AS_TABLE, PZ_AS_VALUE } pz_select_place;

/* The results of all the parts of a SELECT. Each row of a VALUES is a part. */
typedef struct {
    pz_operands values;
    size_t parts;
    bool has_star;
    bool compares_rows; /* by ORDER BY, or by any compound but UNION ALL */
    bool matches_rows;  /* by EXCEPT or INTERSECT */
} pz_results;

/* What a column's name says by itself, as "solutions_exact" does. */
pz_sql_kind pz_kind_by_spelling(pz_token name);
pz_sql_kind pz_kind_of_column(const pz_aliases *aliases, pz_token name, bool is_qualified);

/* Declares the columns that must be exact, and adds their names to the aliases. `names` is the
 * (a, b) that WITH gives them, or NULL. */
void pz_settle_columns(pz_edits *edits, pz_aliases *aliases, pz_results *select, const char *names,
                       pz_select_place place);
