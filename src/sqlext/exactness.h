/* The rules that keep exact counts numbers in a query. rewrite.c finds the operands, and these say
 * what is put around them. */
#pragma once

#include "sqlext/edits.h"

/* In order: where values meet, the greatest kind decides. */
typedef enum {
    PZ_SQL_FIXED,       /* a literal, or a value with a collation that the user chose */
    PZ_SQL_PLAIN,       /* anything that is not known to come from a count */
    PZ_SQL_APPROXIMATE, /* from a column such as `solutions`, which the user knows to be rounded */
    PZ_SQL_CALCULATED,  /* by SQLite from an exact count, and so rounded if it is large */
    PZ_SQL_QUOTIENT,    /* a number within 64 bits, and text beyond */
    PZ_SQL_EXACT,       /* digits as text */
    PZ_SQL_DECLARED,    /* the same, and SQLite knows its affinity and its collation */
} pz_sql_kind;

typedef struct {
    pz_token text; /* from its first token to its last */
    pz_sql_kind kind;
    size_t column; /* its place in a row or among arguments */
    pz_token name; /* of a result column: its alias, or else the column that it repeats */
    enum { PZ_UNALIASED, PZ_ALIASED, PZ_IN_VALUES } naming; /* in VALUES it can have no alias */
} pz_operand;

typedef struct {
    pz_operand *items;
    size_t count, capacity;
} pz_operands;

pz_sql_kind pz_greatest_kind(const pz_operands *operands, size_t column);
size_t pz_count_columns(const pz_operands *operands);

/* The kind of a function, a CASE or a subquery that gives one of some values. */
pz_sql_kind pz_passed_on(pz_sql_kind greatest);

/* Passes it through puzzledb_for_<purpose>() of guards.c. */
void pz_guard(pz_edits *edits, const pz_operand *operand, const char *purpose);

/* Declares it as text with the collation `decimal`. */
void pz_declare_exact(pz_edits *edits, pz_operand *operand);

/* Puts an integer of more than 64 bits in quotes, as SQLite would round it. */
void pz_treat_literal(pz_edits *edits, pz_operand *literal);

/* For a result column, or the argument of max() or min(). */
void pz_make_sortable(pz_edits *edits, pz_operand *value);

/* For a term of ORDER BY, or any other expression after the FROM clause. */
void pz_treat_term(pz_edits *edits, pz_operand *term);

/* For values that are compared with those in the same column. */
void pz_make_comparable(pz_edits *edits, pz_operands *operands, bool for_equality);

/* Guards the operands of an arithmetic or bitwise operator, and returns the kind of its result. */
pz_sql_kind pz_guard_operator(pz_edits *edits, pz_token sign, const pz_operand *left,
                              const pz_operand *right);
