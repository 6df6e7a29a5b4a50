/* In SQLite only a column has a collation and an affinity, and a function's result has neither. So
 * ORDER BY decimal_sum(x) would go by the alphabet, and max(solutions_exact) > 1000 would always
 * hold. There is no hook for that, so each such expression is enclosed in the text of the query:
 *
 *     CAST(max(solutions_exact) AS TEXT) COLLATE decimal
 *
 * This file finds the operands, and exactness.c, calls.c and columns.c have the rules. Expressions
 * are parsed by precedence climbing. Of the rest of SQL it is enough to know which words an
 * expression follows. SQLite has accepted the query already, which also limits how deep it nests.
 */
#include "sqlext/rewrite.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

#include "base/memory.h"
#include "sqlext/calls.h"
#include "sqlext/columns.h"
#include "sqlext/stars.h"

typedef struct {
    pz_token before, next;
    pz_edits edits;
    pz_aliases aliases;
    bool sorts;               /* anywhere in the query */
    const char *column_names; /* the (a, b) of WITH t(a, b) AS, until its SELECT is read */
    pz_operands row;          /* the values of the operand that was read last, if it was a row */
    pz_token row_text;
} rewriter;

typedef enum { IN_VALUES, IN_TABLES, IN_CONDITIONS } clause;

/* The whole query, or what stands between a pair of parentheses. */
typedef struct {
    clause clause;
    pz_results list; /* of a SELECT; or else its values are arguments, or those of a row */
    size_t column;
} group;

/* How tightly an operator binds. */
enum { NO_OPERATOR, OR, AND, EQUALITY, ORDER, BITS, SUM, PRODUCT, JOINING, COLLATION, PREFIX };

static pz_operand read_expression(rewriter *self, int32_t weakest);
static void read_contents(rewriter *self, group *within);

static void group_free(group *within) {
    free(within->list.values.items);
}

static void advance(rewriter *self) {
    self->before = self->next;
    self->next = pz_token_at(self->before.end);
}

static bool accept(rewriter *self, const char *word) {
    const bool is_next = pz_token_is(self->next, word);
    if (is_next)
        advance(self);
    return is_next;
}

static pz_token second_token(const rewriter *self) {
    return pz_token_at(self->next.end);
}

static group read_parentheses(rewriter *self, clause first_clause) {
    const char *opening = self->next.start, *names = self->column_names;
    self->column_names = NULL;
    group inside = {.clause = first_clause};
    advance(self);
    read_contents(self, &inside);
    advance(self);
    if (inside.list.parts > 0)
        pz_settle_columns(&self->edits, &self->aliases, &inside.list, names,
                          first_clause == IN_TABLES ? PZ_AS_TABLE : PZ_AS_VALUE);
    if (pz_token_is(self->next, "AS") &&
        pz_token_is_one_of(second_token(self), PZ_WORDS("(", "NOT", "MATERIALIZED")))
        self->column_names = opening;
    return inside;
}

static void skip_parentheses(rewriter *self) {
    group inside = read_parentheses(self, IN_TABLES);
    group_free(&inside);
}

/* Adds the operand that was read last to those of a comparison. A row adds each of its values. */
static void add_compared(const rewriter *self, pz_operands *compared, pz_operand operand) {
    if (operand.text.start != self->row_text.start || operand.text.end != self->row_text.end) {
        *PZ_APPEND(compared) = operand;
        return;
    }
    for (size_t i = 0; i < self->row.count; i++)
        *PZ_APPEND(compared) = self->row.items[i];
}

/* A calculation, a row or a subquery. */
static void read_enclosed(rewriter *self, pz_operand *operand) {
    PZ_AUTO(group) inside = read_parentheses(self, IN_VALUES);
    operand->text.end = self->before.end;
    const bool encloses_row = inside.list.values.count == 1 && inside.list.parts == 0 &&
                              inside.list.values.items[0].text.start == self->row_text.start &&
                              inside.list.values.items[0].text.end == self->row_text.end;
    if (encloses_row) {
        self->row_text = operand->text;
    } else if (inside.column > 0 || inside.list.has_star) {
        free(self->row.items);
        self->row = inside.list.values;
        self->row.count =
            inside.list.has_star || inside.list.parts > 1 ? 0 : inside.list.values.count;
        self->row_text = operand->text;
        inside.list.values.items = NULL;
    } else if (inside.list.parts > 0) {
        operand->kind = pz_passed_on(pz_greatest_kind(&inside.list.values, 0));
    } else if (inside.list.values.count > 0) {
        operand->kind = inside.list.values.items[0].kind;
        operand->name = inside.list.values.items[0].name;
    }
}

static void read_case(rewriter *self, pz_operand *operand) {
    pz_operands compared = {0};
    pz_sql_kind greatest = PZ_SQL_PLAIN;
    advance(self);
    const bool has_base = !pz_token_is(self->next, "WHEN");
    if (has_base)
        add_compared(self, &compared, read_expression(self, OR));
    while (pz_token_is_one_of(self->next, PZ_WORDS("WHEN", "THEN", "ELSE"))) {
        const bool is_result = !pz_token_is(self->next, "WHEN");
        advance(self);
        const pz_operand value = read_expression(self, OR);
        if (is_result)
            greatest = MAX(greatest, value.kind);
        else if (has_base)
            add_compared(self, &compared, value);
    }
    accept(self, "END");
    operand->text.end = self->before.end;
    pz_make_comparable(&self->edits, &compared, true);
    operand->kind = pz_passed_on(greatest);
    free(compared.items);
}

/* FILTER and OVER may also be the alias of the call. */
static void read_call(rewriter *self, pz_operand *call) {
    const pz_token function = pz_token_name(self->next);
    advance(self);
    PZ_AUTO(group) arguments = read_parentheses(self, IN_VALUES);
    while (pz_token_is_one_of(self->next, PZ_WORDS("FILTER", "OVER")) &&
           pz_token_is(second_token(self), "(")) {
        advance(self);
        skip_parentheses(self);
    }
    if (pz_token_length(pz_token_name(second_token(self))) > 0 &&
        !pz_token_ends_column(second_token(self)) && accept(self, "OVER"))
        advance(self);
    call->text.end = self->before.end;
    pz_treat_call(&self->edits, function, &arguments.list.values, self->sorts, call);
}

static void read_prefixed(rewriter *self, pz_operand *result) {
    const pz_token sign = self->next;
    advance(self);
    const pz_operand value = read_expression(self, pz_token_is(sign, "NOT") ? EQUALITY : PREFIX);
    result->text.end = value.text.end;
    if (pz_token_is(sign, "+"))
        result->kind = MIN(value.kind, PZ_SQL_EXACT);
    else if (pz_token_is(sign, "-"))
        result->kind = MIN(value.kind, PZ_SQL_CALCULATED);
    else if (pz_token_is(sign, "~"))
        pz_guard(&self->edits, &value, "bits");
}

/* A literal, or a name with any qualifiers. */
static void read_word(rewriter *self, pz_operand *operand) {
    do
        advance(self);
    while (accept(self, "."));
    operand->text.end = self->before.end;
    const pz_token name = pz_token_name(self->before);
    if (pz_token_length(name) == 0 ||
        pz_token_is_one_of(operand->text, PZ_WORDS("NULL", "TRUE", "FALSE"))) {
        pz_treat_literal(&self->edits, operand);
    } else {
        operand->kind =
            pz_kind_of_column(&self->aliases, name, operand->text.start != self->before.start);
        operand->name = self->before;
    }
}

static pz_operand read_operand(rewriter *self) {
    pz_operand operand = {.text = self->next, .kind = PZ_SQL_PLAIN};
    if (pz_token_is_one_of(self->next, PZ_WORDS("NOT", "+", "-", "~")))
        read_prefixed(self, &operand);
    else if (pz_token_is(self->next, "("))
        read_enclosed(self, &operand);
    else if (pz_token_is(self->next, "CASE"))
        read_case(self, &operand);
    else if (pz_token_is(second_token(self), "("))
        read_call(self, &operand);
    else
        read_word(self, &operand);
    return operand;
}

static int32_t binding_of(pz_token sign) {
    const char *const *const operators[] = {
        [OR] = PZ_WORDS("OR"),
        [AND] = PZ_WORDS("AND"),
        [EQUALITY] = PZ_WORDS("=", "==", "<>", "!=", "IS", "IN", "BETWEEN", "NOT", "ISNULL",
                              "NOTNULL", "LIKE", "GLOB", "REGEXP", "MATCH", "ESCAPE"),
        [ORDER] = PZ_WORDS("<", "<=", ">", ">="),
        [BITS] = PZ_WORDS("&", "|", "<<", ">>"),
        [SUM] = PZ_WORDS("+", "-"),
        [PRODUCT] = PZ_WORDS("*", "/", "%"),
        [JOINING] = PZ_WORDS("||", "->", "->>"),
        [COLLATION] = PZ_WORDS("COLLATE")};
    int32_t binding = COLLATION;
    while (binding > NO_OPERATOR && !pz_token_is_one_of(sign, operators[binding]))
        binding--;
    return binding;
}

/* The items of a list have no affinity, so even a literal on the left must be declared. */
static void read_list(rewriter *self, pz_operands *compared) {
    for (size_t i = 0; i < compared->count; i++)
        compared->items[i].kind = MAX(compared->items[i].kind, PZ_SQL_PLAIN);
    if (!pz_token_is(self->next, "(")) { /* a table */
        read_word(self, &(pz_operand){.text = self->next});
        if (pz_token_is(self->next, "("))
            skip_parentheses(self);
    } else if (pz_token_is_one_of(second_token(self), PZ_WORDS("SELECT", "WITH", "VALUES"))) {
        PZ_AUTO(group) select = read_parentheses(self, IN_VALUES);
        for (size_t i = 0;
             i < select.list.values.count && !select.list.has_star && select.list.parts == 1; i++)
            *PZ_APPEND(compared) = select.list.values.items[i];
    } else {
        for (advance(self); *self->next.start && !accept(self, ")"); accept(self, ","))
            add_compared(self, compared, read_expression(self, OR));
    }
}

static void read_comparison(rewriter *self, pz_operand left, int32_t binding) {
    accept(self, "NOT");
    const pz_token sign = self->next;
    advance(self);
    if (pz_token_is_one_of(sign, PZ_WORDS("NULL", "ISNULL", "NOTNULL")))
        return;
    if (pz_token_is_one_of(sign, PZ_WORDS("LIKE", "GLOB", "REGEXP", "MATCH", "ESCAPE"))) {
        read_expression(self, binding + 1);
        return;
    }
    if (pz_token_is(sign, "IS")) {
        accept(self, "NOT");
        accept(self, "DISTINCT");
        accept(self, "FROM");
    }
    pz_operands compared = {0};
    add_compared(self, &compared, left);
    const bool is_range = pz_token_is(sign, "BETWEEN");
    if (is_range) {
        add_compared(self, &compared, read_expression(self, binding));
        accept(self, "AND");
    }
    if (pz_token_is(sign, "IN"))
        read_list(self, &compared);
    else
        add_compared(self, &compared, read_expression(self, binding + 1));
    pz_make_comparable(&self->edits, &compared, binding == EQUALITY && !is_range);
    free(compared.items);
}

static pz_operand read_expression(rewriter *self, int32_t weakest) {
    pz_operand left = read_operand(self);
    for (int32_t binding; (binding = binding_of(self->next)) >= weakest;) {
        const pz_token sign = self->next;
        pz_sql_kind kind = PZ_SQL_PLAIN;
        pz_token name = {0};
        if (binding == EQUALITY || binding == ORDER) {
            read_comparison(self, left, binding);
        } else if (accept(self, "COLLATE")) {
            pz_make_sortable(&self->edits, &left);
            kind =
                pz_token_is(pz_token_name(self->next), "decimal") ? PZ_SQL_DECLARED : PZ_SQL_FIXED;
            name = left.name;
            advance(self);
        } else {
            advance(self);
            const pz_operand right = read_expression(self, binding + 1);
            kind = pz_guard_operator(&self->edits, sign, &left, &right);
        }
        left =
            (pz_operand){.text = {left.text.start, self->before.end}, .kind = kind, .name = name};
    }
    return left;
}

static void read_value(rewriter *self, group *within) {
    pz_operand value = read_expression(self, OR);
    if (within->clause == IN_CONDITIONS)
        pz_treat_term(&self->edits, &value);
    if (within->clause != IN_VALUES)
        return;
    if (pz_token_is(self->before, "*")) {
        within->list.has_star = true;
        return;
    }
    value.column = within->column;
    if (within->list.parts > 0)
        pz_make_sortable(&self->edits, &value);
    if (within->list.parts > 0 && !pz_token_ends_column(self->next)) {
        value.naming = PZ_ALIASED;
        accept(self, "AS");
        value.name = self->next;
        advance(self);
    }
    *PZ_APPEND(&within->list.values) = value;
}

static void read_rows(rewriter *self, group *within) {
    do {
        within->column = 0;
        within->list.parts++;
        accept(self, "(");
        for (bool more = true; more; within->column += more) {
            pz_operand value = read_expression(self, OR);
            value.column = within->column;
            value.naming = PZ_IN_VALUES;
            pz_make_sortable(&self->edits, &value);
            *PZ_APPEND(&within->list.values) = value;
            more = accept(self, ",");
        }
        accept(self, ")");
    } while (accept(self, ","));
}

/* Reads a token that is no part of an expression. Returns whether an expression follows it. */
static bool read_structure(rewriter *self, group *within) {
    const bool follows_clause =
        pz_token_is_one_of(self->before, PZ_WORDS("GROUP", "ORDER", "PARTITION"));
    advance(self);
    const pz_token word = self->before;
    within->list.matches_rows |= pz_token_is_one_of(word, PZ_WORDS("EXCEPT", "INTERSECT"));
    within->list.compares_rows |= within->list.matches_rows || pz_token_is(word, "ORDER") ||
                                  (pz_token_is(word, "UNION") && !accept(self, "ALL"));
    if (pz_token_is(word, "VALUES"))
        read_rows(self, within);
    if (pz_token_is_one_of(word, PZ_WORDS("WITH", "FROM", "WINDOW")))
        within->clause = IN_TABLES;
    if (pz_token_is(word, "SELECT")) {
        within->clause = IN_VALUES;
        within->column = 0;
        within->list.parts++;
        return true;
    }
    if (pz_token_is_one_of(word, PZ_WORDS("WHERE", "HAVING", "LIMIT")) ||
        (follows_clause && pz_token_is(word, "BY"))) {
        within->clause = IN_CONDITIONS;
        return true;
    }
    within->column += pz_token_is(word, ",") && within->clause == IN_VALUES;
    return pz_token_is_one_of(word, PZ_WORDS("ON", "DISTINCT", "ALL")) ||
           (pz_token_is(word, ",") && within->clause != IN_TABLES);
}

/* Reads up to the closing parenthesis, or to the end of the query. */
static void read_contents(rewriter *self, group *within) {
    bool expects_value = within->clause == IN_VALUES && !pz_token_is(self->next, "WITH");
    while (*self->next.start && !pz_token_is(self->next, ")")) {
        const bool is_value =
            expects_value &&
            !pz_token_is_one_of(self->next, PZ_WORDS("SELECT", "VALUES", "DISTINCT", "ALL"));
        expects_value = false;
        if (is_value)
            read_value(self, within);
        else if (pz_token_is(self->next, "("))
            skip_parentheses(self);
        else
            expects_value = read_structure(self, within);
    }
}

/* Any other query is left as it is, even if its numbers are large. */
static bool names_a_count(const char *query) {
    static const char prefix[] = "decimal";
    for (pz_token at = pz_token_at(query); *at.start; at = pz_token_at(at.end)) {
        const pz_token name = pz_token_name(at);
        if (pz_kind_by_spelling(name) != PZ_SQL_PLAIN ||
            (pz_token_length(name) > 0 && strncasecmp(name.start, prefix, strlen(prefix)) == 0))
            return true;
    }
    return false;
}

static bool has_sorting(const char *query) {
    pz_token at = pz_token_at(query);
    while (*at.start && !pz_token_is_one_of(at, PZ_WORDS("ORDER", "max", "min")))
        at = pz_token_at(at.end);
    return *at.start != '\0';
}

/* The wrapped views are temporary, so main.knights would be the stored one. */
static void name_wrapped_views(pz_edits *edits, const char *const *views) {
    for (pz_token at = pz_token_at(edits->query); *at.start; at = pz_token_at(at.end)) {
        const pz_token dot = pz_token_at(at.end);
        if (pz_token_is(pz_token_name(at), "main") && pz_token_is(dot, ".") &&
            pz_token_is_one_of(pz_token_name(pz_token_at(dot.end)), views))
            pz_edits_enclose(edits, at, "/*", "*/temp");
    }
}

/* An alias may be used before it is defined, so this starts again whenever it has found one. */
bool pz_sql_rewrite(sqlite3 *db, const char *typed, const char *const *views, pz_buffer *out) {
    const bool has_counts = names_a_count(typed);
    PZ_AUTO(pz_buffer) expanded = {0};
    if (has_counts)
        pz_sql_expand_stars(db, typed, &expanded);
    const char *query = has_counts ? pz_buffer_text(&expanded) : typed;
    rewriter self = {0};
    bool changed;
    do {
        self = (rewriter){
            .next = pz_token_at(query), .aliases = self.aliases, .sorts = has_sorting(query)};
        self.aliases.has_grown = false;
        self.edits = pz_edits_of(query);
        name_wrapped_views(&self.edits, views);
        PZ_AUTO(group) whole = {.clause = IN_TABLES};
        if (has_counts)
            read_contents(&self, &whole);
        pz_settle_columns(&self.edits, &self.aliases, &whole.list, NULL, PZ_OUTERMOST);
        changed = pz_edits_apply(&self.edits, out);
        pz_edits_free(&self.edits);
        free(self.row.items);
    } while (self.aliases.has_grown);
    free(self.aliases.items);
    return changed;
}
