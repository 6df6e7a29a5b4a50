/* A quadrant is filled a column at a time. The placements of the first k columns on a set of k rows
 * are, for each of those rows, the placements on the other k - 1 that leave its cell free. So each
 * list is a few shorter lists passed through a filter, and nothing is ever sorted or searched. */
#include "core/queens/quadrant.h"

#include <stdlib.h>

#include "core/queens/sets.h"

enum { MOST_LINES = PZ_QUEENS_MAX_COUNT / 2 + 1 };

/* A diagonal is known by its offset from the long one in its direction. Beyond this offset it lies
 * within one quadrant. */
static int32_t reach_of(uint32_t n) {
    return ((int32_t)n - 1) / 2;
}

uint32_t pz_quadrant_bits(uint32_t n) {
    return 2 * (2 * (uint32_t)reach_of(n) + 1);
}

/* A diagonal beyond reach borrows the bit of one that misses its quadrant. */
static uint64_t diagonal_bit(int32_t offset, int32_t reach, int32_t direction) {
    const int32_t wrap = offset > reach ? -1 : offset < -reach;
    return UINT64_C(1) << (offset + reach + (wrap + direction) * (2 * reach + 1));
}

static int32_t coordinate(uint32_t n, uint32_t line, bool far_side) {
    const uint32_t half = n / 2, near = line == half ? half : half - 1 - line;
    return (int32_t)(far_side ? n - 1 - near : near);
}

typedef struct {
    uint64_t diagonals[MOST_LINES]; /* of the cell in each row */
    pz_line_set open_rows;
    uint64_t borrowed; /* bits that mean something else outside the quadrant */
} column;

static column column_of(uint32_t n, const pz_quadrant_shape *shape, uint32_t line) {
    const int32_t reach = reach_of(n), x = coordinate(n, line, shape->right);
    column cells = {.open_rows = shape->rows_allowed};
    for (pz_line_set rest = shape->rows_allowed; rest; rest &= rest - 1) {
        const uint32_t row = pz_set_lowest(rest);
        const int32_t y = coordinate(n, row, shape->bottom);
        const int32_t offsets[2] = {x - y, x + y - ((int32_t)n - 1)};
        for (int32_t direction = 0; direction < 2; direction++) {
            const uint64_t bit = diagonal_bit(offsets[direction], reach, direction);
            cells.diagonals[row] |= bit;
            cells.borrowed |= abs(offsets[direction]) > reach ? bit : 0;
        }
    }
    if (shape->form == PZ_QUADRANT_BESIDE_CENTRE || line == n / 2)
        cells.open_rows &= ~(1U << line);
    return cells;
}

/* Lists the placements on `rows` whose last column is `cells`. */
static pz_status list_rows(pz_quadrant *quadrant, pz_line_set rows, const column *cells,
                           const pz_queens_kernel *kernel, pz_error *error) {
    pz_words *words = &quadrant->words;
    const size_t first = words->count;
    for (pz_line_set rest = rows & cells->open_rows; rest; rest &= rest - 1) {
        const pz_line_set others = rows ^ (rest & -rest);
        PZ_TRY(pz_words_reserve(words, quadrant->by_rows[others].count, error));
        const pz_word_span cell = {&cells->diagonals[pz_set_lowest(rest)], 1};
        words->count += kernel->combine(cell, pz_quadrant_placements(quadrant, others),
                                        words->at + words->count);
    }
    quadrant->by_rows[rows].first = (uint32_t)first;
    quadrant->by_rows[rows].count = (uint32_t)(words->count - first);
    return PZ_OK;
}

static bool same_shape(const pz_quadrant_shape *a, const pz_quadrant_shape *b) {
    return a->bottom == b->bottom && a->right == b->right && a->form == b->form &&
           a->columns == b->columns && a->rows_allowed == b->rows_allowed &&
           a->rows_needed == b->rows_needed;
}

pz_status pz_quadrant_fill(pz_quadrant *quadrant, uint32_t n, pz_quadrant_shape shape,
                           const pz_queens_kernel *kernel, const pz_stop *stop, pz_error *error) {
    if (quadrant->by_rows && same_shape(&quadrant->shape, &shape))
        return PZ_OK;
    const pz_line_set beyond = 1U << (n + 1) / 2;
    if (!quadrant->by_rows && !(quadrant->by_rows = calloc(beyond, sizeof *quadrant->by_rows)))
        return PZ_FAIL_ERRNO(error, PZ_FAILED, "cannot allocate the index of a quadrant");
    quadrant->shape = shape;

    pz_words *words = &quadrant->words;
    words->count = 0;
    PZ_TRY(pz_words_reserve(words, 1, error));
    words->at[words->count++] = 0;
    quadrant->by_rows[0].count = 1;

    const uint32_t queens = pz_set_size(shape.columns);
    uint64_t borrowed = 0;
    size_t newest = 0;
    pz_line_set columns = shape.columns;
    for (uint32_t placed = 1; placed <= queens; placed++, columns &= columns - 1) {
        const column cells = column_of(n, &shape, pz_set_lowest(columns));
        borrowed |= cells.borrowed;
        newest = words->count;
        for (pz_line_set rows = pz_set_first(placed); rows < beyond; rows = pz_set_next(rows)) {
            PZ_TRY(pz_stop_check(stop, error));
            if (!(rows & ~shape.rows_allowed) && pz_set_size(rows | shape.rows_needed) <= queens)
                PZ_TRY(list_rows(quadrant, rows, &cells, kernel, error));
        }
    }
    for (size_t i = newest; i < words->count; i++)
        words->at[i] &= ~borrowed;
    return PZ_OK;
}

void pz_quadrant_free(pz_quadrant *quadrant) {
    free(quadrant->words.at);
    free(quadrant->by_rows);
}
