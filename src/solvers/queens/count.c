/* Counting by meeting in the middle.
 *
 * Divide the columns between the top half of the board and the bottom half. The two halves can then
 * be filled apart, and a top and a bottom make a solution just if they share no diagonal. There are
 * far fewer halves than nodes in a backtracking search (at n = 18, thousands for each of 48,620
 * divisions), and join.c counts their pairs hundreds at a time. A half is made the same way: divide
 * its rows between left and right, and combine the placements of two quadrants.
 *
 * The board's eight symmetries cut the work to nearly an eighth, in one of two ways.
 *
 * By sides, on an even board or around a queen on the centre square. Each side of the board has a
 * pattern: which of the n / 2 lines along it have their queen in one quadrant, and which in the
 * other. The division fixes the patterns of the left and right sides, and the two mirrors make four
 * divisions alike, so one stands for all. Transposing the board swaps those patterns with the top's
 * and the bottom's. So a solution counts twice if the least pattern is on the left, once if the top
 * or bottom ties with it, and else not at all; and a half with a lesser pattern is never made.
 *
 * By the cross, on the rest of an odd board. The queens of the middle row and the middle column
 * border on one quadrant, which then counts them as its own, and the mirrors make it the top left:
 * a factor of four. Transposing swaps that quadrant's rows with its columns, so a solution counts
 * twice if its rows are the greater set, and once if they are the same. */
#include "solvers/queens/count.h"

#include <stdlib.h>

#include "solvers/queens/join.h"
#include "solvers/queens/sets.h"

enum { TOP, BOTTOM };
enum { LEFT, RIGHT };
enum { SIDES_KEPT = 32 };

/* The left or right side of a division, with the quadrants that have been filled for it. */
typedef struct {
    pz_line_set top_columns;
    pz_quadrant quadrants[2][PZ_QUADRANT_FORMS]; /* top, bottom */
} side;

typedef struct {
    const pz_queens_tile *tile;
    pz_line_set all; /* the lines of a quadrant */
    pz_queens_tools tools;
    side *sides[2]; /* of the division in hand */
    pz_words tops, bottoms;
    uint64_t solutions;
} counter;

/* Some of the placements of one half: those whose key is from `min` to `max`. */
typedef struct {
    uint32_t half;
    pz_quadrant_form forms[2]; /* left, right */
    enum { PATTERN, LEFT_ROWS, RIGHT_ROWS } key;
    pz_line_set min, max;
} choice;

/* The pattern of a side, from the lines of either of its quadrants. */
static pz_line_set pattern_of(const counter *c, pz_line_set lines) {
    const pz_line_set others = lines ^ c->all;
    return lines < others ? lines : others;
}

static pz_line_set middle_of(const counter *c, pz_quadrant_form form) {
    return form == PZ_QUADRANT_WITH_CROSS ? c->all + 1 : 0;
}

static pz_line_set columns_of(const counter *c, uint32_t half, uint32_t wing) {
    return c->sides[wing]->top_columns ^ (half == BOTTOM ? c->all : 0);
}

static pz_status fill_quadrant(counter *c, const choice *which, uint32_t wing,
                               const pz_quadrant **filled, pz_error *error) {
    const pz_queens_slice slice = c->tile->slices[which->half];
    const pz_quadrant_form form = which->forms[wing];
    const pz_line_set needed =
        (wing == RIGHT ? slice.rows ^ slice.left : slice.left) | middle_of(c, form);
    const pz_quadrant_shape shape = {
        .bottom = which->half == BOTTOM,
        .right = wing == RIGHT,
        .form = form,
        .columns = columns_of(c, which->half, wing) | middle_of(c, form),
        .rows_allowed = (c->all ^ slice.rows) | needed,
        .rows_needed = needed,
    };
    pz_quadrant *quadrant = &c->sides[wing]->quadrants[which->half][form];
    *filled = quadrant;
    return pz_quadrant_fill(quadrant, c->tile->n, shape, &c->tools, error);
}

static bool is_chosen(const counter *c, const choice *which, pz_line_set left_rows) {
    const pz_queens_slice slice = c->tile->slices[which->half];
    const pz_line_set key = which->key == PATTERN     ? pattern_of(c, left_rows)
                            : which->key == LEFT_ROWS ? left_rows
                                                      : left_rows ^ c->all;
    return (left_rows & slice.rows) == slice.left && which->min <= key && key <= which->max;
}

/* Adds to the tops or to the bottoms. */
static pz_status list_halves(counter *c, choice which, pz_error *error) {
    const pz_quadrant *left, *right;
    PZ_TRY(fill_quadrant(c, &which, LEFT, &left, error));
    PZ_TRY(fill_quadrant(c, &which, RIGHT, &right, error));
    pz_words *out = which.half == TOP ? &c->tops : &c->bottoms;
    const pz_line_set first = pz_set_first(pz_set_size(columns_of(c, which.half, LEFT)));
    for (pz_line_set rows = first; rows <= c->all; rows = pz_set_next(rows)) {
        if (!is_chosen(c, &which, rows))
            continue;
        const pz_word_span a = pz_quadrant_placements(left, rows | middle_of(c, which.forms[LEFT]));
        const pz_word_span b =
            pz_quadrant_placements(right, (rows ^ c->all) | middle_of(c, which.forms[RIGHT]));
        PZ_TRY(pz_words_reserve(out, a.count * b.count, error));
        out->count += c->tools.kernel->combine(a, b, out->at + out->count);
    }
    return pz_stop_check(c->tools.stop, error);
}

/* Joins some bottoms to the tops, of which the first `twice` count double. */
static pz_status join_bottoms(counter *c, size_t twice, choice which, uint64_t images,
                              pz_error *error) {
    if (c->tops.count == 0)
        return PZ_OK;
    c->bottoms.count = 0;
    PZ_TRY(list_halves(c, which, error));
    const pz_queens_probes probes = {c->tops.at, twice, c->tops.count - twice};
    uint64_t pairs = 0;
    PZ_TRY(pz_queens_join(&c->tools, pz_quadrant_bits(c->tile->n), probes, &c->bottoms, &pairs,
                          error));
    c->solutions += images * pairs;
    return PZ_OK;
}

static pz_status count_by_sides(counter *c, pz_line_set left, pz_line_set right, pz_error *error) {
    if (left != pattern_of(c, left) || left > pattern_of(c, right))
        return PZ_OK;
    const pz_quadrant_form form = c->tile->n % 2 ? PZ_QUADRANT_BESIDE_CENTRE : PZ_QUADRANT_PLAIN;
    choice greater = {TOP, {form, form}, PATTERN, left + 1, c->all};
    choice tied = {TOP, {form, form}, PATTERN, left, left};
    c->tops.count = 0;
    PZ_TRY(list_halves(c, greater, error));
    const size_t twice = c->tops.count;
    PZ_TRY(list_halves(c, tied, error));

    const uint64_t images = left == pattern_of(c, right) ? 2 : 4;
    greater.half = tied.half = BOTTOM;
    PZ_TRY(join_bottoms(c, twice, greater, images, error));
    return join_bottoms(c, 0, tied, images, error);
}

/* A division's mirror image has the same bottoms, mirrored. So that they are listed only once, it
 * is counted here too, as this division with the cross on the right. */
static pz_status count_by_cross(counter *c, pz_line_set left, pz_line_set right, pz_error *error) {
    const uint32_t left_size = pz_set_size(left), right_size = pz_set_size(right);
    if (left_size != right_size ? left_size > right_size : left > right)
        return PZ_OK;
    const pz_quadrant_form plain = PZ_QUADRANT_PLAIN, cross = PZ_QUADRANT_WITH_CROSS;
    c->tops.count = 0;
    PZ_TRY(list_halves(c, (choice){TOP, {cross, plain}, LEFT_ROWS, left + 1, c->all}, error));
    PZ_TRY(list_halves(c, (choice){TOP, {plain, cross}, RIGHT_ROWS, right + 1, c->all}, error));
    const size_t twice = c->tops.count;
    PZ_TRY(list_halves(c, (choice){TOP, {cross, plain}, LEFT_ROWS, left, left}, error));
    PZ_TRY(list_halves(c, (choice){TOP, {plain, cross}, RIGHT_ROWS, right, right}, error));

    const choice every_bottom = {BOTTOM, {plain, plain}, LEFT_ROWS, 0, c->all};
    return join_bottoms(c, twice, every_bottom, left == right ? 2 : 4, error);
}

static pz_line_set skip_sets(const counter *c, pz_line_set set, uint32_t steps) {
    for (; steps > 0 && set <= c->all; steps--)
        set = pz_set_next(set);
    return set;
}

/* Counts the tile's divisions that have these left columns. The right sides outlast it. */
static pz_status count_divisions(counter *c, pz_line_set left, side *rights, pz_error *error) {
    const pz_queens_tile *tile = c->tile;
    pz_line_set right = skip_sets(c, pz_set_first(pz_set_size(left ^ c->all)), tile->right_hand);
    c->sides[LEFT]->top_columns = left;
    for (size_t i = 0; right <= c->all; i++, right = skip_sets(c, right, tile->hands)) {
        c->sides[RIGHT] = &rights[i % SIDES_KEPT];
        c->sides[RIGHT]->top_columns = right;
        PZ_TRY(count_by_sides(c, left, right, error));
        if (tile->n % 2)
            PZ_TRY(count_by_cross(c, left, right, error));
    }
    return PZ_OK;
}

static void free_side(side *s) {
    for (size_t form = 0; form < PZ_QUADRANT_FORMS; form++) {
        pz_quadrant_free(&s->quadrants[TOP][form]);
        pz_quadrant_free(&s->quadrants[BOTTOM][form]);
    }
}

pz_status pz_queens_count_tile(const pz_queens_tile *tile, pz_isa isa, const pz_stop *stop,
                               uint64_t *solutions, pz_error *error) {
    side left_side = {0}, rights[SIDES_KEPT] = {0};
    counter c = {
        .tile = tile,
        .all = pz_set_first(tile->n / 2),
        .tools = {.kernel = pz_queens_kernel_for(isa), .stop = stop},
        .sides = {&left_side},
    };
    pz_status status = PZ_OK;
    for (uint32_t size = 0; size <= tile->n / 2; size++) {
        pz_line_set left = skip_sets(&c, pz_set_first(size), tile->left_hand);
        for (; left <= c.all; left = skip_sets(&c, left, tile->hands))
            PZ_TRY_OUT(count_divisions(&c, left, rights, error));
    }
    *solutions = c.solutions;
out:
    free_side(&left_side);
    for (size_t i = 0; i < SIDES_KEPT; i++)
        free_side(&rights[i]);
    free(c.tools.scratch[0].at);
    free(c.tools.scratch[1].at);
    free(c.tops.at);
    free(c.bottoms.at);
    return status;
}
