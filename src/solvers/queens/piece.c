/* Counts a piece. For each B it fills a table over (C, D) for each colour, and takes their dot
 * product. With ' for the complement, the dark grids are (A, C) and (B, D), and the light grids are
 * (A', D') and (B', C'). So the light table is the transpose of the dark one in shape. */
#include "solvers/queens/piece.h"

#include <assert.h>
#include <inttypes.h>

#include "base/random.h"
#include "solvers/queens/table.h"
#include "solvers/queens/weights.h"

enum { DARK, LIGHT };
enum { EVEN, ODD };

typedef struct {
    const pz_queens_piece *piece;
    pz_queens_sets other_c, other_d; /* the complements */
    pz_queens_table tables[2];
    uint32_t column_spread[2]; /* the greatest that any of the terms has, for each colour */
} counter;

static pz_line_set complement(uint32_t n, uint32_t parity, pz_line_set set) {
    return (pz_line_set)(set ^ pz_set_first(pz_lines_with_parity(n, parity)));
}

/* The sum of the squared distances of some lines from the centre, in half squares. */
static uint32_t spread_of(uint32_t n, uint32_t parity, pz_line_set set) {
    int sum = 0;
    for (uint32_t rest = set; rest; rest &= rest - 1) {
        const int distance = (int)(4 * pz_set_lowest(rest) + 2 * parity + 1) - (int)n;
        sum += distance * distance;
    }
    return (uint32_t)sum;
}

static uint32_t greatest_spread(const pz_queens_grid *grid) {
    uint32_t greatest = 0;
    for (uint32_t i = 0; i < grid->set_count; i++) {
        const uint32_t spread = spread_of(grid->n, grid->column_parity, grid->sets[i]);
        greatest = spread > greatest ? spread : greatest;
    }
    return greatest;
}

/* False if a colour has too many queens for lines so near the centre. Measure x and y from the
 * centre, in half squares. The values x + y of q queens on one colour are at least 4 apart, so
 * their squares add up to at least 4q(q^2 - 1)/3. The same holds for x - y, and the two sums
 * together are twice the sum of x^2 + y^2. This rules out 12 or more queens in a grid for every n
 * up to 30. */
static bool has_room(const counter *c, uint32_t colour, pz_line_set even_rows) {
    const pz_queens_table *table = &c->tables[colour];
    const uint32_t n = c->piece->n, q = table->grids[0].queens + table->grids[1].queens;
    const uint32_t spread = spread_of(n, ODD, table->first_rows) + spread_of(n, EVEN, even_rows) +
                            c->column_spread[colour];
    return 3 * spread + 4 * q >= 4 * q * q * q;
}

static pz_queens_grid grid_of(uint32_t n, uint32_t row_parity, uint32_t column_parity,
                              const pz_queens_sets *sets) {
    return (pz_queens_grid){
        n, row_parity, column_parity, pz_set_size(sets->at[0]), sets->at, sets->count, {0}};
}

static void set_up(counter *c, const pz_queens_piece *piece, const pz_queens_kernel *kernel) {
    const uint32_t n = piece->n;
    c->piece = piece;
    c->other_c.count = piece->c.count;
    c->other_d.count = piece->d.count;
    for (uint32_t i = 0; i < piece->c.count; i++)
        c->other_c.at[i] = complement(n, ODD, piece->c.at[i]);
    for (uint32_t i = 0; i < piece->d.count; i++)
        c->other_d.at[i] = complement(n, EVEN, piece->d.at[i]);
    c->tables[DARK] = (pz_queens_table){
        .grids = {grid_of(n, ODD, ODD, &piece->c), grid_of(n, EVEN, EVEN, &piece->d)},
        .first_rows = piece->a,
    };
    c->tables[LIGHT] = (pz_queens_table){
        .grids = {grid_of(n, ODD, EVEN, &c->other_d), grid_of(n, EVEN, ODD, &c->other_c)},
        .first_rows = complement(n, ODD, piece->a),
    };
    for (uint32_t colour = DARK; colour <= LIGHT; colour++) {
        pz_queens_table *table = &c->tables[colour];
        table->kernel = kernel;
        table->method = pz_queens_choose_method(table->grids);
        c->column_spread[colour] =
            greatest_spread(&table->grids[0]) + greatest_spread(&table->grids[1]);
    }
}

static uint32_t board_lines(uint32_t odd, uint32_t even) {
    uint32_t lines = 0;
    for (uint32_t i = 0; i < PZ_QUEENS_MAX_LINES; i++)
        lines |= (even >> i & 1U) << 2 * i | (odd >> i & 1U) << (2 * i + 1);
    return lines;
}

static uint64_t entry(const counter *c, uint32_t colour, size_t row, size_t column) {
    return c->tables[colour].entries[row * c->tables[colour].stride + column];
}

static uint64_t product(const counter *c, size_t row, size_t column) {
    return entry(c, DARK, row, column) * entry(c, LIGHT, column, row);
}

/* A random term, or the next in its row that is not zero, since that checks more. */
static pz_queens_term sample_term(const counter *c, pz_line_set b, pz_random *random) {
    const pz_queens_piece *piece = c->piece;
    const uint32_t row = pz_random_below(random, piece->c.count);
    uint32_t column = pz_random_below(random, piece->d.count);
    for (uint32_t tried = 0; tried < piece->d.count && product(c, row, column) == 0; tried++)
        column = (column + 1) % piece->d.count;
    return (pz_queens_term){board_lines(piece->a, b),
                            board_lines(piece->c.at[row], piece->d.at[column]),
                            entry(c, DARK, row, column), entry(c, LIGHT, column, row)};
}

/* At most 2^22 products below 2^32, each with a weight of at most 8, fit in 64 bits. The entries
 * themselves are checked: the largest that a search found for n = 30 is 29,884. */
static pz_status add_products(const counter *c, pz_line_set b, pz_queens_wide *solutions,
                              pz_error *error) {
    const pz_queens_piece *piece = c->piece;
    const pz_queens_table *dark = &c->tables[DARK], *light = &c->tables[LIGHT];
    const uint32_t n = piece->n;
    uint64_t row_sums[PZ_QUEENS_MAX_SETS], sum = 0;
    if (!dark->kernel->dot(dark->entries, light->entries, light->stride, dark->stride, row_sums))
        return PZ_FAIL(error, PZ_FAILED, "a 16-bit counter overflowed in the count for n=%" PRIu32,
                       n);
    uint32_t ties = 0, weights[2][2];
    while (ties < piece->d.count && pz_queens_d_ties(n, piece->a, piece->d.at[ties]))
        ties++;
    for (uint32_t i = 0; i < 4; i++)
        weights[i / 2][i % 2] = pz_queens_weight(n, piece->a, b, i / 2, i % 2);
    for (uint32_t row = 0; row < piece->c.count; row++) {
        uint64_t tied = 0;
        for (uint32_t column = 0; column < ties; column++)
            tied += product(c, row, column);
        const uint32_t *weight = weights[pz_queens_c_ties(n, piece->a, piece->c.at[row])];
        sum += weight[false] * (row_sums[row] - tied) + weight[true] * tied;
    }
    *solutions += sum;
    return PZ_OK;
}

pz_status pz_queens_count_piece(const pz_queens_piece *piece, pz_isa isa, uint64_t seed,
                                const pz_stop *stop, pz_queens_wide *solutions,
                                pz_queens_term *sample, pz_error *error) {
    *solutions = 0;
    *sample = (pz_queens_term){0};
    if (piece->b.count == 0 || piece->c.count == 0 || piece->d.count == 0)
        return PZ_OK;
    assert(pz_set_size(piece->c.at[0]) == pz_set_size(piece->a) &&
           pz_set_size(piece->d.at[0]) == pz_set_size(piece->a) + piece->n % 2);
    counter c;
    set_up(&c, piece, pz_queens_kernel_for(isa));
    pz_random random = {seed};
    pz_status status = PZ_OK;
    for (uint32_t i = 0, computed = 0; i < piece->b.count; i++) {
        const pz_line_set b = piece->b.at[i], other_b = complement(piece->n, EVEN, b);
        if (!has_room(&c, DARK, b) || !has_room(&c, LIGHT, other_b))
            continue;
        PZ_TRY_OUT(pz_queens_table_fill(&c.tables[DARK], b, stop, error));
        PZ_TRY_OUT(pz_queens_table_fill(&c.tables[LIGHT], other_b, stop, error));
        PZ_TRY_OUT(add_products(&c, b, solutions, error));
        if (pz_random_below(&random, ++computed) == 0) /* reservoir sampling */
            *sample = sample_term(&c, b, &random);
    }
out:
    pz_queens_table_free(&c.tables[DARK]);
    pz_queens_table_free(&c.tables[LIGHT]);
    return status;
}
