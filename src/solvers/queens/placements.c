/* Lists placements by dynamic programming over the column sets. The placements of the first k rows
 * on a set are, for each of its columns, those of the first k - 1 rows on the rest of the set that
 * do not attack the new queen. */
#include "solvers/queens/placements.h"

#include <assert.h>
#include <stdlib.h>

/* The step to sets of one size. */
typedef struct {
    const pz_queens_kernel *kernel;
    uint64_t squares[PZ_QUEENS_MAX_LINES]; /* the word of each column in the new row */
    size_t room;                           /* enough for any set's list */
    size_t longest;                        /* of the lists made so far */
} step;

static inline pz_status list_set(pz_queens_placements *p, step *s, uint32_t set, uint64_t tag,
                                 pz_error *error) {
    const size_t start = p->words.count;
    PZ_TRY(PZ_ARRAY_RESERVE(&p->words, start + s->room, error));
    const size_t length =
        s->kernel->extend(p->previous.at, p->spans.at, set, s->squares, tag, p->words.at + start);
    s->longest = length > s->longest ? length : s->longest;
    p->words.count += length;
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

    step s = {.kernel = kernel, .longest = 1};
    for (uint32_t size = 1; size <= grid->queens; size++) {
        const pz_queens_words spare = p->previous;
        p->previous = p->words;
        p->words = spare;
        p->words.count = 0;
        s.room = size * s.longest + PZ_QUEENS_SLACK;
        s.longest = 0;
        for (uint32_t column = 0; column < columns; column++)
            s.squares[column] = pz_queens_square_word(grid, order[size - 1], column);
        if (size < grid->queens) {
            for (uint32_t set = pz_set_first(size); set < end; set = pz_set_next(set))
                if (grid->index.at[set])
                    PZ_TRY(list_set(p, &s, set, 0, error));
        } else {
            for (uint32_t i = 0; i < grid->set_count; i++)
                PZ_TRY(list_set(p, &s, grid->sets[i], (uint64_t)(i % strip_width) << tag_shift,
                                error));
        }
        assert(p->words.count <= UINT32_MAX);
    }
    return PZ_OK;
}

void pz_queens_placements_free(pz_queens_placements *placements) {
    free(placements->words.at);
    free(placements->previous.at);
    free(placements->spans.at);
}
