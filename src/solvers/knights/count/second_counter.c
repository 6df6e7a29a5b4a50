/* Knights attack only cells of the other colour. So the attacked cells ahead of a partly filled
 * board are a set of black cells and a set of white cells, and the ways to fill the rest form a
 * dense matrix over those two families of sets. There is no mirror, no step list and no hashing.
 *
 * Cells are added one at a time, from the last to the first. Where the set of the cell's own colour
 * leaves it open, the entry for that set and a set s of the other colour becomes
 *
 *     entry[s] + x * entry[s + the cells that it attacks]
 *
 * and all other entries stay as they are. So the matrix is updated in place: a set keeps its matrix
 * row or column, and needs a new one only if it occurs with the cell both open and attacked. */
#include "solvers/knights/count/second_counter.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* Bit i stands for the cell that comes i places after the current one. */
typedef uint64_t cell_set;
typedef uint16_t lanes __attribute__((vector_size(16), aligned(2), may_alias));

/* From the third row on, the families repeat every two rows. */
enum { MAX_WIDTH = 24, KEPT_ROWS = 4, LANES = 8, PADDING = 64, UNUSED = INT32_MAX };

/* In ascending order. */
typedef struct {
    cell_set *sets;
    size_t count;
} family;

/* The matrix rows belong to colour 0, and the columns to colour 1. */
typedef struct {
    family families[KEPT_ROWS * MAX_WIDTH]; /* by cell */
    size_t size;                            /* of the largest family */
    uint32_t *places, *next_places;         /* of each set of the current family, in the matrix */
    uint32_t *partners; /* by place: where an open own set goes, or what another set adds */
} axis;

typedef struct {
    uint32_t result, without, with;
} update;

typedef struct {
    const pz_second_counter_task *task;
    size_t entry_bytes;
    axis axes[2];
    char *matrix, *row_copy;
    update *updates; /* of the entries of one matrix row */
    size_t update_count;
} counter;

/* Cells are numbered in reading order, except that every other row of an even width has its columns
 * swapped in pairs. The colours then always alternate, so the same colour always has the larger
 * family, and the matrix need not be that large in both directions. */
static size_t column_order(size_t row, size_t column, uint32_t width) {
    return column ^ (row % 2 && width % 2 == 0);
}

static cell_set attacks_of(size_t cell, uint32_t width) {
    const size_t row = cell / width, column = column_order(row, cell % width, width);
    cell_set set = 0;
    for (size_t down = 1; down <= 2; down++)
        for (size_t to = 0; to < width; to++)
            if (to + 3 - down == column || column + 3 - down == to)
                set |= (cell_set)1
                       << ((row + down) * width + column_order(row + down, to, width) - cell);
    return set;
}

static int compare_sets(const void *left, const void *right) {
    const cell_set a = *(const cell_set *)left, b = *(const cell_set *)right;
    return (a > b) - (a < b);
}

/* The sets one cell later, with and without `attacks`. They are NULL if there is no memory. */
static family next_family(family before, cell_set attacks) {
    cell_set *sets = calloc(2 * before.count, sizeof *sets);
    if (!sets)
        return (family){0};
    for (size_t i = 0; i < 2 * before.count; i++)
        sets[i] = (before.sets[i / 2] | (i % 2 ? attacks : 0)) >> 1;
    qsort(sets, 2 * before.count, sizeof *sets, compare_sets);
    size_t count = 1;
    for (size_t i = 1; i < 2 * before.count; i++)
        if (sets[i] != sets[count - 1])
            sets[count++] = sets[i];
    return (family){sets, count};
}

static pz_status build_axis(axis *a, uint32_t colour, uint32_t width, const pz_stop *stop,
                            pz_error *error) {
    family last = {&(cell_set){0}, 1};
    a->size = 1;
    for (size_t cell = 0; cell < (size_t)KEPT_ROWS * width; cell++) {
        PZ_TRY(pz_stop_check(stop, error));
        const bool attacked = cell > 0 && (cell - 1) % 2 != colour;
        last = a->families[cell] = next_family(last, attacked ? attacks_of(cell - 1, width) : 0);
        if (!last.sets)
            return PZ_FAIL(error, PZ_FAILED, "out of memory");
        a->size = last.count > a->size ? last.count : a->size;
    }
    a->places = calloc(a->size, sizeof *a->places);
    a->next_places = calloc(a->size, sizeof *a->next_places);
    a->partners = calloc(a->size, sizeof *a->partners);
    if (!a->places || !a->next_places || !a->partners)
        return PZ_FAIL(error, PZ_FAILED, "out of memory");
    for (uint32_t i = 0; i < a->size; i++)
        a->places[i] = i;
    return PZ_OK;
}

static void free_axis(axis *a) {
    for (size_t cell = 0; cell < PZ_COUNT_OF(a->families); cell++)
        free(a->families[cell].sets);
    free(a->places);
    free(a->next_places);
    free(a->partners);
}

static family family_at(const axis *a, size_t cell, uint32_t width) {
    const size_t two_rows = (size_t)2 * width;
    return a->families[cell < two_rows ? cell : two_rows + cell % two_rows];
}

static uint32_t place_of(const axis *a, family current, cell_set set) {
    const cell_set *found = bsearch(&set, current.sets, current.count, sizeof set, compare_sets);
    assert(found);
    return a->places[found - current.sets];
}

/* Gives each set before the cell the place of the set that it becomes when the cell stays empty. */
static void inherit_places(axis *a, family before, family after) {
    for (size_t place = 0; place < a->size; place++)
        a->partners[place] = UNUSED;
    for (size_t i = 0; i < before.count; i++)
        a->next_places[i] = place_of(a, after, before.sets[i] >> 1);
}

static void keep_next_places(axis *a) {
    uint32_t *places = a->places;
    a->places = a->next_places;
    a->next_places = places;
}

static void step_back_other(axis *a, family before, family after, cell_set attacks) {
    inherit_places(a, before, after);
    for (size_t i = 0; i < before.count; i++)
        a->partners[a->next_places[i]] = place_of(a, after, (before.sets[i] | attacks) >> 1);
    keep_next_places(a);
}

/* While new places are chosen, a partner marks a place as taken. */
static void step_back_own(axis *a, family before, family after) {
    inherit_places(a, before, after);
    for (size_t i = 0; i < before.count; i++)
        a->partners[a->next_places[i]] = a->next_places[i];
    uint32_t free_place = 0;
    for (size_t i = 0; i + 1 < before.count; i++)
        if (before.sets[i] % 2 == 0 && before.sets[i + 1] == before.sets[i] + 1) {
            while (a->partners[free_place] != UNUSED)
                free_place++;
            assert(free_place < a->size);
            a->next_places[i] = a->partners[a->next_places[i]] = free_place++;
        }
    for (size_t i = 0; i < before.count; i++)
        if (before.sets[i] % 2 && a->partners[a->next_places[i]] == a->next_places[i])
            a->partners[a->next_places[i]] = UNUSED;
    keep_next_places(a);
}

/* The multiplication is Shoup's, with a precomputed quotient. */
static void update_values(const counter *c, uint32_t *result, const uint32_t *without,
                          const uint32_t *with) {
    const uint32_t prime = c->task->prime, point = c->task->point;
    const uint64_t quotient = ((uint64_t)point << 32) / prime;
    for (const update *u = c->updates, *end = u + c->update_count; u < end; u++) {
        const uint32_t factor = with[u->with];
        const uint32_t product = factor * point - (uint32_t)(factor * quotient >> 32) * prime;
        const uint32_t sum = without[u->without] + (product >= prime ? product - prime : product);
        result[u->result] = sum >= prime ? sum - prime : sum;
    }
}

static inline lanes add_lanes(lanes a, lanes b, lanes prime) {
    const lanes excess = a + b - prime;
    return excess + (prime & -(excess >> 15));
}

/* Multiplying by x reads one lane early, and masks that lane off in an entry's first vector. It
 * goes from the highest term down, because the result may overwrite `with`. */
static void update_terms(const counter *c, uint16_t *result, const uint16_t *without,
                         const uint16_t *with) {
    const size_t terms = c->entry_bytes / sizeof *result;
    const lanes all_but_first = ~(lanes){UINT16_MAX}, prime = (lanes){0} + (uint16_t)c->task->prime;
    for (const update *u = c->updates, *end = u + c->update_count; u < end; u++) {
        lanes *sum = (lanes *)(result + u->result * terms);
        const lanes *plain = (const lanes *)(without + u->without * terms);
        const lanes *shifted = (const lanes *)(with + u->with * terms - 1);
        for (size_t i = terms / LANES - 1; i > 0; i--)
            sum[i] = add_lanes(plain[i], shifted[i], prime);
        sum[0] = add_lanes(plain[0], shifted[0] & all_but_first, prime);
    }
}

static size_t row_bytes(const counter *c) {
    return c->axes[1].size * c->entry_bytes;
}

static void update_row(const counter *c, size_t row, const void *without, const void *with) {
    void *result = c->matrix + row * row_bytes(c);
    if (c->task->terms)
        update_terms(c, result, without, with);
    else
        update_values(c, result, without, with);
}

/* In the order of their places, so that a row is read from start to end. */
static void list_updates(counter *c, bool own_columns) {
    const axis *columns = &c->axes[1];
    c->update_count = 0;
    for (uint32_t place = 0; place < columns->size; place++) {
        const uint32_t partner = columns->partners[place];
        if (partner != UNUSED)
            c->updates[c->update_count++] =
                own_columns ? (update){partner, place, place} : (update){place, place, partner};
    }
}

static pz_status add_cell(counter *c, size_t cell, const pz_stop *stop, pz_error *error) {
    const uint32_t width = c->task->width, colour = cell % 2;
    axis *own = &c->axes[colour], *other = &c->axes[!colour];
    const axis *rows = &c->axes[0];
    step_back_own(own, family_at(own, cell, width), family_at(own, cell + 1, width));
    step_back_other(other, family_at(other, cell, width), family_at(other, cell + 1, width),
                    attacks_of(cell, width));
    list_updates(c, own != rows);
    /* The other colour's sets go in ascending order, so a row is read before it is overwritten. */
    const size_t count = own == rows ? rows->size : family_at(rows, cell, width).count;
    for (size_t i = 0; i < count; i++) {
        PZ_TRY(pz_stop_check(stop, error));
        const size_t row = own == rows ? i : rows->places[i], partner = rows->partners[row];
        const char *entries = c->matrix + row * row_bytes(c);
        if (own != rows) {
            update_row(c, row, entries, c->matrix + partner * row_bytes(c));
        } else if (partner != UNUSED) {
            memcpy(c->row_copy, entries, row_bytes(c));
            update_row(c, partner, c->row_copy, c->row_copy);
        }
    }
    return PZ_OK;
}

/* With no cell left, there is one placement whatever is attacked. */
static pz_status set_ones(const counter *c, const pz_stop *stop, pz_error *error) {
    for (char *entry = c->row_copy; entry < c->row_copy + row_bytes(c); entry += c->entry_bytes)
        if (c->task->terms)
            *(uint16_t *)entry = 1;
        else
            *(uint32_t *)entry = 1;
    for (size_t row = 0; row < c->axes[0].size; row++) {
        PZ_TRY(pz_stop_check(stop, error));
        memcpy(c->matrix + row * row_bytes(c), c->row_copy, row_bytes(c));
    }
    return PZ_OK;
}

/* At the start of a board row, the entry for two empty sets counts the rows from there on. */
static pz_status add_cells(counter *c, const pz_stop *stop, uint32_t *residues, pz_error *error) {
    const pz_second_counter_task *task = c->task;
    PZ_TRY(set_ones(c, stop, error));
    for (size_t cell = (size_t)task->width * task->length; cell-- > 0;) {
        PZ_TRY(add_cell(c, cell, stop, error));
        if (cell % task->width)
            continue;
        const void *entry =
            c->matrix + c->axes[0].places[0] * row_bytes(c) + c->axes[1].places[0] * c->entry_bytes;
        if (!task->terms)
            *residues++ = *(const uint32_t *)entry;
        for (size_t k = 0; k < task->terms; k++)
            *residues++ = ((const uint16_t *)entry)[k];
    }
    return PZ_OK;
}

static size_t entry_bytes_of(const pz_second_counter_task *task) {
    return task->terms ? (task->terms + LANES - 1) / LANES * sizeof(lanes) : sizeof(uint32_t);
}

/* A little more than the matrix has, fitted to the sizes of the families. */
static double entries_of(uint32_t width) {
    return 64 + 4.2 * pow(2.47, width);
}

uint64_t pz_second_counter_bytes(const pz_second_counter_task *task) {
    const double entries = entries_of(task->width);
    const double families = 2.0 * KEPT_ROWS * task->width * 2 * sizeof(cell_set) * sqrt(entries);
    return (uint64_t)(entries * (double)entry_bytes_of(task) + families);
}

/* Fitted to timings. */
double pz_second_counter_seconds(const pz_second_counter_task *task) {
    const double entries = entries_of(task->width);
    const double entry = task->terms ? 4e-11 * (double)entry_bytes_of(task) : 4.4e-10;
    return (entry * entries + 1e-7 * sqrt(entries)) * task->width * task->length;
}

/* The padding before the matrix is for the lane that is read early. */
static pz_status run_on_pages(counter *c, const pz_stop *stop, uint32_t *residues,
                              pz_error *error) {
    const size_t matrix_bytes = c->axes[0].size * row_bytes(c);
    const size_t bytes = PADDING + matrix_bytes + row_bytes(c) + c->axes[1].size * sizeof(update);
    char *pages = pz_pages_allocate(bytes, error);
    if (!pages)
        return PZ_FAILED;
    c->matrix = pages + PADDING;
    c->row_copy = c->matrix + matrix_bytes;
    c->updates = (update *)(c->row_copy + row_bytes(c));
    const pz_status status = add_cells(c, stop, residues, error);
    pz_pages_free(pages, bytes);
    return status;
}

pz_status pz_second_counter_run(const pz_second_counter_task *task, const pz_stop *stop,
                                uint32_t *residues, pz_error *error) {
    assert(task->width >= 1 && task->width <= MAX_WIDTH);
    assert(task->point < task->prime && task->prime >> (task->terms ? 15 : 31) == 0);
    counter c = {task, .entry_bytes = entry_bytes_of(task)};
    pz_status status;
    PZ_TRY_OUT(build_axis(&c.axes[0], 0, task->width, stop, error));
    PZ_TRY_OUT(build_axis(&c.axes[1], 1, task->width, stop, error));
    status = run_on_pages(&c, stop, residues, error);
out:
    free_axis(&c.axes[0]);
    free_axis(&c.axes[1]);
    return status;
}
