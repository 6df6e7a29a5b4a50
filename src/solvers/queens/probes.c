/* Lists probes by backtracking. A unit does this once and uses the result for many tables. */
#include "solvers/queens/probes.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_PROBE_QUEENS = 2 * PZ_QUEENS_MAX_LOOKUPS,
    MAX_RUN = 720, /* the permutations of MAX_PROBE_QUEENS columns */
};

/* A bit for each column, each column + row, and each column - row + PZ_QUEENS_MAX_LINES. */
typedef struct {
    uint32_t columns, sums, differences;
} lines;

_Static_assert(PZ_QUEENS_MAX_LINES < 16, "a column number fits in 4 bits, and a mask in 32");
_Static_assert(MAX_PROBE_QUEENS == 6, "MAX_RUN is its factorial");

typedef struct {
    const pz_queens_grid *grid;
    pz_queens_probes *out;
    const pz_stop *stop;
    uint8_t rows[PZ_QUEENS_MAX_LINES];

    /* The current leaf. While it is listed, a probe's `pairs` hold two columns of 4 bits each. */
    PZ_ARRAY(pz_queens_probe) leaf;
} search;

static uint32_t free_columns(const search *s, lines taken, uint32_t depth) {
    const uint32_t row = s->rows[depth];
    return s->grid->index.at[taken.columns] &
           ~(taken.sums >> row | taken.differences >> (PZ_QUEENS_MAX_LINES - row));
}

static lines place(const search *s, lines taken, uint32_t depth, uint32_t queen) {
    const uint32_t row = s->rows[depth];
    return (lines){taken.columns | queen, taken.sums | queen << row,
                   taken.differences | queen << (PZ_QUEENS_MAX_LINES - row)};
}

static void add_probe(search *s, uint32_t set, uint32_t columns) {
    s->leaf.at[s->leaf.count++] = (pz_queens_probe){
        {columns & 0xff, columns >> 8 & 0xff, columns >> 16 & 0xff}, s->grid->index.at[set]};
}

/* `columns` has 4 bits for each queen after the prefix. */
static pz_status list_leaf(search *s, lines taken, uint32_t depth, uint32_t columns,
                           pz_error *error) {
    const uint32_t shift = 4 * (depth - s->out->method.prefix), left = s->grid->queens - depth;
    if (left <= 1)
        PZ_TRY(PZ_ARRAY_RESERVE(&s->leaf, s->leaf.count + PZ_QUEENS_MAX_LINES, error));
    if (left == 0) {
        add_probe(s, taken.columns, columns);
        return PZ_OK;
    }
    for (uint32_t untried = free_columns(s, taken, depth); untried; untried &= untried - 1) {
        const uint32_t queen = untried & -untried, more = columns | pz_set_lowest(queen) << shift;
        if (left == 1)
            add_probe(s, taken.columns | queen, more);
        else
            PZ_TRY(list_leaf(s, place(s, taken, depth, queen), depth + 1, more, error));
    }
    return PZ_OK;
}

static pz_queens_pair pair_of(const search *s, uint32_t lookup, uint32_t columns) {
    pz_queens_pair pair;
    memset(&pair, PZ_QUEENS_NO_DIAGONAL, sizeof pair);
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t depth = s->out->method.prefix + 2 * lookup + i;
        if (depth < s->grid->queens)
            pz_queens_square_diagonals(s->grid, s->rows[depth], columns >> 4 * i & 15,
                                       &pair.diagonals[2 * i]);
    }
    return pair;
}

/* Lists the pairs that the leaf uses, and replaces the probes' columns by their indices. */
static pz_status number_pairs(search *s, pz_error *error) {
    pz_queens_probes *out = s->out;
    const size_t first = out->pairs.count;
    PZ_TRY(PZ_ARRAY_RESERVE(&out->pairs, first + PZ_QUEENS_MAX_PAIRS, error));
    for (uint32_t lookup = 0; lookup < out->lookups; lookup++) {
        uint16_t numbers[256] = {0};
        for (size_t i = 0; i < s->leaf.count; i++)
            numbers[s->leaf.at[i].pairs[lookup]] = 1;
        for (uint32_t columns = 0; columns < 256; columns++) {
            if (!numbers[columns])
                continue;
            numbers[columns] = (uint16_t)((out->pairs.count - first) * PZ_QUEENS_PAIR_SCALE);
            out->pairs.at[out->pairs.count++] = pair_of(s, lookup, columns);
        }
        for (size_t i = 0; i < s->leaf.count; i++)
            s->leaf.at[i].pairs[lookup] = numbers[s->leaf.at[i].pairs[lookup]];
    }
    assert(out->pairs.count - first <= PZ_QUEENS_MAX_PAIRS);
    return PZ_OK;
}

/* Groups the leaf's probes into runs by two counting sorts. The runs are in order of length, so
 * that the processor can predict where the kernel's loop over each one ends. */
static pz_status sort_into_runs(search *s, pz_queens_probe *sorted, pz_error *error) {
    pz_queens_probes *out = s->out;
    const uint32_t sets = s->grid->set_count;
    PZ_TRY(PZ_ARRAY_RESERVE(&out->runs, out->runs.count + sets, error));
    uint32_t of_row[PZ_QUEENS_MAX_SETS], of_length[MAX_RUN + 1] = {0};
    memset(of_row, 0, sets * sizeof *of_row);
    for (size_t i = 0; i < s->leaf.count; i++)
        of_row[s->leaf.at[i].row]++;
    for (uint32_t row = 0; row < sets; row++)
        of_length[of_row[row]]++;

    uint32_t count = 0;
    for (uint32_t length = 1; length <= MAX_RUN; length++) {
        count += of_length[length];
        of_length[length] = count - of_length[length];
    }
    pz_queens_run *runs = out->runs.at + out->runs.count;
    for (uint32_t row = 0; row < sets; row++)
        if (of_row[row])
            runs[of_length[of_row[row]]++] = (pz_queens_run){(uint16_t)row, (uint16_t)of_row[row]};
    out->runs.count += count;

    for (uint32_t i = 0, start = 0; i < count; start += runs[i++].length)
        of_row[runs[i].row] = start;
    for (size_t i = 0; i < s->leaf.count; i++)
        sorted[of_row[s->leaf.at[i].row]++] = s->leaf.at[i];
    return PZ_OK;
}

static pz_status add_leaf(search *s, lines taken, pz_error *error) {
    pz_queens_probes *out = s->out;
    PZ_TRY(pz_stop_check(s->stop, error));
    s->leaf.count = 0;
    PZ_TRY(list_leaf(s, taken, out->method.prefix, 0, error));
    if (s->leaf.count == 0)
        return PZ_OK;
    PZ_TRY(number_pairs(s, error));
    PZ_TRY(PZ_ARRAY_RESERVE(&out->probes, out->probes.count + s->leaf.count, error));
    pz_queens_probe *end = out->probes.at + out->probes.count;
    out->probes.count += s->leaf.count;
    assert(out->probes.count <= UINT32_MAX && out->pairs.count <= UINT32_MAX);
    if (out->method.dense)
        return sort_into_runs(s, end, error);
    memcpy(end, s->leaf.at, s->leaf.count * sizeof *end);
    return PZ_OK;
}

/* Adds a node and its subtree, unless they have no probe. */
static pz_status add_node(search *s, lines taken, uint32_t depth, uint64_t square,
                          pz_error *error) {
    pz_queens_probes *out = s->out;
    const size_t nodes_before = out->nodes.count, probes_before = out->probes.count;
    const bool leaf = depth == out->method.prefix;
    if (leaf)
        PZ_TRY(add_leaf(s, taken, error));
    PZ_TRY(PZ_ARRAY_RESERVE(&out->nodes, nodes_before + 1, error));
    out->nodes.at[out->nodes.count++] =
        (pz_queens_node){square, depth, (uint32_t)out->pairs.count, (uint32_t)out->probes.count,
                         (uint32_t)out->runs.count};
    for (uint32_t untried = leaf ? 0 : free_columns(s, taken, depth); untried;
         untried &= untried - 1) {
        const uint64_t word =
            pz_queens_square_word(s->grid, s->rows[depth], pz_set_lowest(untried));
        PZ_TRY(add_node(s, place(s, taken, depth, untried & -untried), depth + 1, word, error));
    }
    if (out->probes.count == probes_before)
        out->nodes.count = nodes_before;
    return PZ_OK;
}

pz_status pz_queens_list_probes(pz_queens_probes *probes, const pz_queens_grid *grid,
                                pz_line_set rows, pz_queens_method method, const pz_stop *stop,
                                pz_error *error) {
    assert(method.prefix <= grid->queens && grid->queens - method.prefix <= MAX_PROBE_QUEENS);
    const uint32_t lookups = (grid->queens - method.prefix + 1) / 2;
    probes->method = method;
    probes->lookups = lookups > 0 ? lookups : 1;
    probes->nodes.count = probes->pairs.count = probes->probes.count = probes->runs.count = 0;
    search s = {.grid = grid, .out = probes, .stop = stop};
    pz_queens_order_rows(grid, rows, s.rows);
    const pz_status status = add_node(&s, (lines){0}, 0, 0, error);
    free(s.leaf.at);
    return status;
}

pz_queens_batch pz_queens_batch_of(const pz_queens_probes *probes, size_t node) {
    const pz_queens_node before = node > 0 ? probes->nodes.at[node - 1] : (pz_queens_node){0};
    const pz_queens_node *leaf = &probes->nodes.at[node];
    return (pz_queens_batch){
        .pairs = probes->pairs.at + before.pairs_end,
        .probes = probes->probes.at + before.probes_end,
        .runs = probes->method.dense ? probes->runs.at + before.runs_end : NULL,
        .pair_count = leaf->pairs_end - before.pairs_end,
        .probe_count = leaf->probes_end - before.probes_end,
        .run_count = leaf->runs_end - before.runs_end,
        .lookups = probes->lookups,
    };
}

void pz_queens_probes_free(pz_queens_probes *probes) {
    free(probes->nodes.at);
    free(probes->pairs.at);
    free(probes->probes.at);
    free(probes->runs.at);
}
