#include "solvers/queens/grid.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

pz_status pz_queens_grid_index(pz_queens_grid *grid, pz_error *error) {
    const uint32_t columns = pz_queens_grid_columns(grid), end = 1U << columns;
    assert(columns <= PZ_QUEENS_MAX_LINES && grid->set_count <= PZ_QUEENS_MAX_SETS);
    PZ_TRY(PZ_ARRAY_RESERVE(&grid->index, end, error));
    uint16_t *index = grid->index.at;
    memset(index, 0, end * sizeof *index);
    for (uint32_t i = 0; i < grid->set_count; i++) {
        assert(grid->sets[i] < end && pz_set_size(grid->sets[i]) == grid->queens);
        index[grid->sets[i]] = 1;
    }
    for (uint32_t set = end - 1; set > 0; set--)
        for (uint32_t rest = index[set] ? set : 0; rest; rest &= rest - 1)
            index[set ^ (rest & -rest)] |= (uint16_t)(rest & -rest);
    for (uint32_t i = 0; i < grid->set_count; i++)
        index[grid->sets[i]] = (uint16_t)i;
    return PZ_OK;
}

/* The diagonals of one direction are numbered 0 to 2n - 2, and one colour has those of one parity.
 * This counts them without the first and the last, which are corners. */
static uint32_t diagonals_with_parity(uint32_t n, uint32_t parity) {
    return n - 2 + parity % 2;
}

uint32_t pz_queens_grid_diagonals(const pz_queens_grid *grid) {
    assert(grid->n >= 2);
    const uint32_t colour = grid->row_parity + grid->column_parity;
    return diagonals_with_parity(grid->n, colour) +
           diagonals_with_parity(grid->n, colour + grid->n - 1);
}

static uint8_t bit_number(uint32_t n, uint32_t diagonal, uint32_t first_bit) {
    const bool corner = diagonal == 0 || diagonal == 2 * n - 2;
    return (uint8_t)(corner ? PZ_QUEENS_NO_DIAGONAL : first_bit + (diagonal - 1) / 2);
}

void pz_queens_square_diagonals(const pz_queens_grid *grid, uint32_t row, uint32_t column,
                                uint8_t diagonals[2]) {
    const uint32_t n = grid->n, y = 2 * row + grid->row_parity,
                   x = 2 * column + grid->column_parity;
    diagonals[0] = bit_number(n, y + x, 0);
    diagonals[1] = bit_number(n, y + n - 1 - x, diagonals_with_parity(n, y + x));
}

uint64_t pz_queens_square_word(const pz_queens_grid *grid, uint32_t row, uint32_t column) {
    uint8_t diagonals[2];
    pz_queens_square_diagonals(grid, row, column, diagonals);
    uint64_t word = 0;
    for (size_t i = 0; i < 2; i++)
        if (diagonals[i] < PZ_QUEENS_NO_DIAGONAL)
            word |= UINT64_C(1) << diagonals[i];
    return word;
}

static int distance_from_centre(const pz_queens_grid *grid, uint32_t row) {
    return abs((int)(4 * row + 2 * grid->row_parity + 1) - (int)grid->n);
}

void pz_queens_order_rows(const pz_queens_grid *grid, pz_line_set rows,
                          uint8_t order[PZ_QUEENS_MAX_LINES]) {
    assert(pz_set_size(rows) == grid->queens);
    size_t count = 0;
    for (uint32_t rest = rows; rest; rest &= rest - 1) {
        const uint32_t row = pz_set_lowest(rest);
        size_t i = count++;
        for (; i > 0 && distance_from_centre(grid, order[i - 1]) > distance_from_centre(grid, row);
             i--)
            order[i] = order[i - 1];
        order[i] = (uint8_t)row;
    }
}
