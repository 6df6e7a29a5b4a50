#include "solvers/queens/small.h"

#include <assert.h>
#include <stdlib.h>

enum { LINES = PZ_QUEENS_SMALL_LINES };

pz_status pz_queens_small_prepare(pz_queens_small *small, const pz_queens_grid grids[2],
                                  const pz_queens_placements *first, const pz_queens_kernel *kernel,
                                  void *scratch, pz_error *error) {
    const pz_queens_grid *second = &grids[1];
    assert(pz_queens_is_small(second));
    for (uint32_t i = 0; i < second->set_count; i++) {
        const uint32_t set = second->sets[i];
        for (uint32_t a = set; a; a &= a - 1)
            for (uint32_t b = set ^ (a & -a); b; b &= b - 1)
                small->tails[set ^ (a & -a) ^ (b & -b)] |= (uint64_t)(b & -b)
                                                           << LINES * pz_set_lowest(a);
    }
    size_t heads = 1;
    for (uint32_t i = 0; i < second->queens - 2; i++)
        heads *= pz_queens_grid_columns(second) - i;
    PZ_TRY(PZ_ARRAY_RESERVE(&small->heads, heads + 1, error));

    pz_queens_pair squares[] = {
        [PZ_QUEENS_NO_SQUARE] = {{PZ_QUEENS_NO_LOOKUP, PZ_QUEENS_NO_LOOKUP}}};
    for (uint32_t row = 0; row < pz_lines_with_parity(second->n, second->row_parity); row++)
        for (uint32_t column = 0; column < pz_queens_grid_columns(second); column++)
            squares[LINES * row + column] = pz_queens_square_lookups(second, row, column);
    pz_queens_span lists[PZ_QUEENS_MAX_SMALL_SETS];
    size_t longest = 0;
    for (uint32_t i = 0; i < grids[0].set_count; i++) {
        lists[i] = first->spans.at[grids[0].sets[i]];
        longest = lists[i].end - lists[i].start > longest ? lists[i].end - lists[i].start : longest;
    }
    const pz_queens_strip strip = {.words = first->words.at,
                                   .tag_shift = pz_queens_grid_diagonals(second),
                                   .columns = grids[0].set_count};
    PZ_TRY(PZ_ARRAY_RESERVE(&small->slices, kernel->small_size(strip.columns, longest), error));
    kernel->slice_small(&strip, lists, squares, small->slices.at, scratch);
    return PZ_OK;
}

typedef struct {
    const uint16_t *index;
    const uint64_t *tails;
    uint8_t rows[PZ_QUEENS_MAX_LINES];
    uint32_t head_queens;
    uint64_t fitting[LINES]
                    [LINES]; /* by depth and column, the tails that a queen does not attack */
} search;

/* A bit for each column, each column + row, and each column - row + LINES. */
typedef struct {
    uint32_t sums, differences;
} diagonals;

/* The columns of one row that a queen in another does not attack along a diagonal. */
static inline uint32_t unattacked(uint32_t queen, uint32_t row, uint32_t other_row) {
    const uint32_t distance = row > other_row ? row - other_row : other_row - row;
    return ~(queen << distance | queen >> distance) & 0xff;
}

static inline pz_queens_small_head add_queen(const search *s, pz_queens_small_head head,
                                             uint32_t depth, uint32_t column) {
    return (pz_queens_small_head){head.tails & s->fitting[depth][column],
                                  head.squares << 8 | (LINES * s->rows[depth] + column),
                                  head.columns | 1U << column};
}

static inline uint32_t free_columns(const search *s, pz_queens_small_head head, diagonals taken,
                                    uint32_t row) {
    return s->index[head.columns] & ~(taken.sums >> row | taken.differences >> (LINES - row));
}

/* Appends the heads that `head` makes with one more queen, and that have a tail. Trying every
 * column is quicker than a branch. */
static inline __attribute__((always_inline)) pz_queens_small_head *
end_heads(const search *s, pz_queens_small_head head, diagonals taken, pz_queens_small_head *out) {
    const uint32_t depth = s->head_queens - 1, row = s->rows[depth];
    const uint32_t free = free_columns(s, head, taken, row);
    uint64_t tails[LINES];
#pragma GCC unroll 8
    for (uint32_t column = 0; column < LINES; column++)
        tails[column] =
            head.tails & s->fitting[depth][column] & s->tails[head.columns | (free & 1U << column)];
#pragma GCC unroll 8
    for (uint32_t column = 0; column < LINES; column++) {
        *out = (pz_queens_small_head){tails[column], head.squares << 8 | (LINES * row + column),
                                      head.columns | 1U << column};
        out += tails[column] != 0;
    }
    return out;
}

/* Appends the heads that begin with the first `depth` queens of `head`, and have a tail. */
static pz_queens_small_head *list_heads(const search *s, pz_queens_small_head head, diagonals taken,
                                        uint32_t depth, pz_queens_small_head *out) {
    if (depth + 1 == s->head_queens)
        return end_heads(s, head, taken, out);
    const uint32_t row = s->rows[depth];
    for (uint32_t rest = free_columns(s, head, taken, row); rest; rest &= rest - 1) {
        const uint32_t queen = rest & -rest;
        const diagonals more = {taken.sums | queen << row,
                                taken.differences | queen << (LINES - row)};
        const pz_queens_small_head longer = add_queen(s, head, depth, pz_set_lowest(rest));
        out = depth + 2 == s->head_queens ? end_heads(s, longer, more, out)
                                          : list_heads(s, longer, more, depth + 1, out);
    }
    return out;
}

void pz_queens_small_fill(pz_queens_small *small, const pz_queens_grid *second, pz_line_set rows,
                          const pz_queens_kernel *kernel, const pz_queens_strip *table,
                          void *scratch) {
    search s;
    s.index = second->index.at;
    s.tails = small->tails;
    const uint32_t queens = s.head_queens = second->queens - 2;
    pz_queens_order_rows(second, rows, s.rows);
    const uint32_t a = s.rows[queens], b = s.rows[queens + 1];
    pz_queens_small_head empty = {0};
    for (uint32_t column = 0; column < LINES; column++)
        empty.tails |= (uint64_t)(unattacked(1U << column, a, b) & ~(1U << column))
                       << LINES * column;
    for (uint32_t depth = 0; depth < queens; depth++) {
        const uint32_t row = s.rows[depth], distance = LINES * (row > a ? row - a : a - row);
#pragma GCC unroll 8
        for (uint32_t column = 0; column < LINES; column++) {
            const uint64_t first = UINT64_C(1) << LINES * column;
            const uint64_t firsts = 0x0101010101010101 & ~(first << distance | first >> distance);
            s.fitting[depth][column] = firsts * unattacked(1U << column, row, b);
        }
    }
    pz_queens_small_batch batch = {.heads = small->heads.at,
                                   .head_count = 1,
                                   .tails = empty.tails,
                                   .head_queens = queens,
                                   .tail_rows = {a, b},
                                   .sets = second->sets,
                                   .set_count = second->set_count};
    if (queens > 0)
        batch.head_count =
            (size_t)(list_heads(&s, empty, (diagonals){0}, 0, small->heads.at) - small->heads.at);
    else
        small->heads.at[0] =
            (pz_queens_small_head){empty.tails & small->tails[0], PZ_QUEENS_NO_SQUARE, 0};
    kernel->match_small(&batch, table, small->slices.at, scratch);
}

void pz_queens_small_free(pz_queens_small *small) {
    free(small->heads.at);
    free(small->slices.at);
}
