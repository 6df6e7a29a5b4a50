/* Lists placements by dynamic programming over the column sets. The placements of the first k rows
 * on a set are, for each of its columns, those of the first k - 1 rows on the rest of the set that
 * do not attack the new queen. Each step is one call of the kernel's filter. */
#include "solvers/queens/placements.h"

#include <assert.h>
#include <stdlib.h>

/* `squares` has the word of each column in the new row. */
static pz_status list_set(pz_queens_placements *p, uint32_t set, const uint64_t *squares,
                          uint64_t tag, const pz_queens_kernel *kernel, pz_error *error) {
    const size_t start = p->words.count;
    for (uint32_t rest = set; rest; rest &= rest - 1) {
        const pz_queens_span from = p->spans.at[set ^ (rest & -rest)];
        const size_t count = from.end - from.start;
        const uint64_t square = squares[pz_set_lowest(rest)];
        PZ_TRY(PZ_ARRAY_RESERVE(&p->words, p->words.count + count + PZ_QUEENS_SLACK, error));
        p->words.count += kernel->filter(p->previous.at + from.start, count, square, square | tag,
                                         p->words.at + p->words.count);
    }
    assert(p->words.count <= UINT32_MAX);
    p->spans.at[set] = (pz_queens_span){(uint32_t)start, (uint32_t)p->words.count};
    return PZ_OK;
}

pz_status pz_queens_list_placements(pz_queens_placements *placements, const pz_queens_grid *grid,
                                    pz_line_set rows, uint32_t strip_width,
                                    const pz_queens_kernel *kernel, pz_error *error) {
    pz_queens_placements *p = placements;
    const uint32_t columns = pz_queens_grid_columns(grid), end = 1U << columns;
    const uint32_t tag_shift = pz_queens_grid_diagonals(grid);
    assert(strip_width - 1 <= UINT64_MAX >> tag_shift);
    uint8_t order[PZ_QUEENS_MAX_LINES];
    pz_queens_order_rows(grid, rows, order);

    PZ_TRY(PZ_ARRAY_RESERVE(&p->spans, end, error));
    PZ_TRY(PZ_ARRAY_RESERVE(&p->words, 1 + PZ_QUEENS_SLACK, error));
    p->words.at[0] = 0;
    p->words.count = 1;
    p->spans.at[0] = (pz_queens_span){0, 1};

    for (uint32_t size = 1; size <= grid->queens; size++) {
        const pz_queens_words spare = p->previous;
        p->previous = p->words;
        p->words = spare;
        p->words.count = 0;
        uint64_t squares[PZ_QUEENS_MAX_LINES];
        for (uint32_t column = 0; column < columns; column++)
            squares[column] = pz_queens_square_word(grid, order[size - 1], column);
        if (size < grid->queens) {
            for (uint32_t set = pz_set_first(size); set < end; set = pz_set_next(set))
                if (grid->index.at[set])
                    PZ_TRY(list_set(p, set, squares, 0, kernel, error));
        } else {
            for (uint32_t i = 0; i < grid->set_count; i++)
                PZ_TRY(list_set(p, grid->sets[i], squares, (uint64_t)(i % strip_width) << tag_shift,
                                kernel, error));
        }
    }
    return PZ_OK;
}

void pz_queens_placements_free(pz_queens_placements *placements) {
    free(placements->words.at);
    free(placements->previous.at);
    free(placements->spans.at);
}
