/* A quadrant is filled a column at a time. The placements of the first k columns on a set of k rows
 * are, for each of those rows, the placements on the other k - 1 that leave its cell free. So each
 * list is a few shorter lists passed through a filter, and nothing is ever sorted or searched. */
#include "solvers/queens/quadrant.h"

#include <stdlib.h>

#include "solvers/queens/sets.h"

enum { MAX_LINES = PZ_QUEENS_MOST_FOR_COUNT / 2 + 1 };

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
    uint64_t diagonals[MAX_LINES]; /* of the cell in each row */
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

/* Lists the placements on `rows`, from those without the last column. */
static pz_status list_rows(pz_word_range *by_rows, pz_line_set rows, const column *last,
                           const pz_words *before, pz_words *after, const pz_queens_kernel *kernel,
                           pz_error *error) {
    const size_t first = after->count;
    for (pz_line_set rest = rows & last->open_rows; rest; rest &= rest - 1) {
        const pz_word_range others = by_rows[rows ^ (rest & -rest)];
        PZ_TRY(pz_words_reserve(after, others.count, error));
        after->count +=
            kernel->extend((pz_word_span){before->at + others.first, others.count},
                           last->diagonals[pz_set_lowest(rest)], after->at + after->count);
    }
    by_rows[rows] = (pz_word_range){(uint32_t)first, (uint32_t)(after->count - first)};
    return PZ_OK;
}

/* Whether the queens that are left can still fill the rows that the shape needs. */
static bool can_grow(const pz_quadrant_shape *shape, pz_line_set rows, uint32_t queens_left) {
    const pz_line_set lacking = shape->rows_needed & ~rows;
    return !(rows & ~shape->rows_allowed) && (!lacking || pz_set_size(lacking) <= queens_left);
}

/* The lists of all but the last column take turns in the scratch lists. */
static pz_words *list_for(pz_quadrant *quadrant, pz_queens_tools *tools, uint32_t queens_left) {
    pz_words *list = queens_left ? &tools->scratch[queens_left % 2] : &quadrant->words;
    list->count = 0;
    return list;
}

static pz_status fill(pz_quadrant *quadrant, uint32_t n, pz_queens_tools *tools, pz_error *error) {
    const pz_quadrant_shape *shape = &quadrant->shape;
    const uint32_t queens = pz_set_size(shape->columns);
    pz_words *list = list_for(quadrant, tools, queens);
    PZ_TRY(pz_words_reserve(list, 1, error));
    list->at[list->count++] = 0;
    quadrant->by_rows[0] = (pz_word_range){0, 1};

    uint64_t borrowed = 0;
    pz_line_set columns = shape->columns;
    for (uint32_t placed = 1; placed <= queens; placed++, columns &= columns - 1) {
        const column last = column_of(n, shape, pz_set_lowest(columns));
        const pz_words *before = list;
        borrowed |= last.borrowed;
        list = list_for(quadrant, tools, queens - placed);
        PZ_TRY(pz_words_reserve(list, 0, error));
        for (pz_line_set rows = pz_set_first(placed); rows <= shape->rows_allowed;
             rows = pz_set_next(rows)) {
            PZ_TRY(pz_stop_check(tools->stop, error));
            if (can_grow(shape, rows, queens - placed))
                PZ_TRY(
                    list_rows(quadrant->by_rows, rows, &last, before, list, tools->kernel, error));
        }
    }
    for (size_t i = 0; i < list->count; i++)
        list->at[i] &= ~borrowed;
    return PZ_OK;
}

static bool same_shape(const pz_quadrant_shape *a, const pz_quadrant_shape *b) {
    return a->bottom == b->bottom && a->right == b->right && a->form == b->form &&
           a->columns == b->columns && a->rows_allowed == b->rows_allowed &&
           a->rows_needed == b->rows_needed;
}

pz_status pz_quadrant_fill(pz_quadrant *quadrant, uint32_t n, pz_quadrant_shape shape,
                           pz_queens_tools *tools, pz_error *error) {
    if (!quadrant->by_rows) {
        quadrant->by_rows = calloc(1U << (n + 1) / 2, sizeof *quadrant->by_rows);
        if (!quadrant->by_rows)
            return PZ_FAIL_ERRNO(error, PZ_FAILED, "cannot allocate the index of a quadrant");
    } else if (same_shape(&quadrant->shape, &shape)) {
        return PZ_OK;
    }
    quadrant->shape = shape;
    return fill(quadrant, n, tools, error);
}

void pz_quadrant_free(pz_quadrant *quadrant) {
    free(quadrant->words.at);
    free(quadrant->by_rows);
}
