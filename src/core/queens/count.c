/* Counting by meeting in the middle.
 *
 * Divide the columns between the top half of the board and the bottom half. The two halves can then
 * be filled apart, and a top and a bottom make a solution just if they share no diagonal. There are
 * far fewer halves than nodes in a backtracking search (at n = 18, some 6,000 for each of 48,620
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
#include "core/queens/count.h"

#include <stdlib.h>

#include "core/queens/sets.h"

/* One half of the board, ready to be listed. */
typedef struct {
    const pz_quadrant *left, *right;
    pz_line_set columns[2]; /* of each, the middle one aside */
    pz_queens_slice slice;
} half;

/* Which of a half's patterns to list: those whose key is from `least` to `most`. */
typedef struct {
    enum { EITHER_WAY, LEFT_ROWS, RIGHT_ROWS } key;
    pz_line_set least, most;
} choice;

static pz_line_set all_lines(const pz_queens_counter *counter) {
    return pz_set_first(counter->n / 2);
}

/* A side's pattern, whichever of its quadrants `lines` belong to. */
static pz_line_set pattern_of(const pz_queens_counter *counter, pz_line_set lines) {
    const pz_line_set others = lines ^ all_lines(counter);
    return lines < others ? lines : others;
}

static pz_line_set middle_of(const pz_queens_counter *counter, pz_quadrant_form form) {
    return form == PZ_QUADRANT_WITH_CROSS ? all_lines(counter) + 1 : 0;
}

static pz_status fill_quadrant(pz_queens_counter *counter, bool bottom, bool right,
                               pz_quadrant_form form, pz_line_set columns,
                               const pz_quadrant **filled, pz_error *error) {
    const pz_queens_slice slice = bottom ? counter->bottom_slice : counter->top_slice;
    const pz_line_set middle = middle_of(counter, form);
    const pz_line_set needed = (right ? slice.rows ^ slice.left : slice.left) | middle;
    const pz_quadrant_shape shape = {
        bottom, right, form, columns | middle, (all_lines(counter) ^ slice.rows) | needed, needed,
    };
    pz_quadrant *quadrant = &counter->quadrants[form][bottom][right];
    *filled = quadrant;
    return pz_quadrant_fill(quadrant, counter->n, shape, counter->joiner.kernel,
                            counter->joiner.stop, error);
}

/* `left` and `right` are the top half's columns, whichever half this is. */
static pz_status prepare(pz_queens_counter *counter, bool bottom, pz_quadrant_form left_form,
                         pz_quadrant_form right_form, pz_line_set left, pz_line_set right, half *h,
                         pz_error *error) {
    const pz_line_set flip = bottom ? all_lines(counter) : 0;
    *h = (half){.columns = {left ^ flip, right ^ flip},
                .slice = bottom ? counter->bottom_slice : counter->top_slice};
    PZ_TRY(fill_quadrant(counter, bottom, false, left_form, h->columns[0], &h->left, error));
    return fill_quadrant(counter, bottom, true, right_form, h->columns[1], &h->right, error);
}

static bool chosen(const pz_queens_counter *counter, choice which, pz_line_set left_rows) {
    const pz_line_set key = which.key == EITHER_WAY  ? pattern_of(counter, left_rows)
                            : which.key == LEFT_ROWS ? left_rows
                                                     : left_rows ^ all_lines(counter);
    return which.least <= key && key <= which.most;
}

static pz_status list_halves(const pz_queens_counter *counter, const half *h, choice which,
                             pz_words *out, pz_error *error) {
    const pz_line_set all = all_lines(counter);
    const pz_line_set left_middle = middle_of(counter, h->left->shape.form);
    const pz_line_set right_middle = middle_of(counter, h->right->shape.form);
    for (pz_line_set rows = pz_set_first(pz_set_size(h->columns[0])); rows <= all;
         rows = pz_set_next(rows)) {
        if ((rows & h->slice.rows) != h->slice.left || !chosen(counter, which, rows))
            continue;
        const pz_word_span a = pz_quadrant_placements(h->left, rows | left_middle);
        const pz_word_span b = pz_quadrant_placements(h->right, (rows ^ all) | right_middle);
        PZ_TRY(pz_stop_check(counter->joiner.stop, error));
        PZ_TRY(pz_words_reserve(out, a.count * b.count, error));
        out->count += counter->joiner.kernel->combine(
            a.count < b.count ? a : b, a.count < b.count ? b : a, out->at + out->count);
    }
    return PZ_OK;
}

/* Joins the tops that are listed, of which the first `twice` count double, to some bottoms. */
static pz_status join_bottoms(pz_queens_counter *counter, size_t twice, const half *bottom,
                              choice which, uint64_t *pairs, pz_error *error) {
    if (counter->tops.count == 0)
        return PZ_OK;
    counter->bottoms.count = 0;
    PZ_TRY(list_halves(counter, bottom, which, &counter->bottoms, error));
    const pz_queens_probes probes = {counter->tops.at, twice, counter->tops.count - twice};
    return pz_queens_join(&counter->joiner, probes, &counter->bottoms, pairs, error);
}

static pz_status count_by_sides(pz_queens_counter *counter, pz_line_set left, pz_line_set right,
                                uint64_t *solutions, pz_error *error) {
    if (left != pattern_of(counter, left) || left > pattern_of(counter, right))
        return PZ_OK;
    const pz_quadrant_form form = counter->n % 2 ? PZ_QUADRANT_BESIDE_CENTRE : PZ_QUADRANT_PLAIN;
    const choice greater = {EITHER_WAY, left + 1, UINT32_MAX}, tied = {EITHER_WAY, left, left};
    half top, bottom;
    PZ_TRY(prepare(counter, false, form, form, left, right, &top, error));
    PZ_TRY(prepare(counter, true, form, form, left, right, &bottom, error));

    counter->tops.count = 0;
    PZ_TRY(list_halves(counter, &top, greater, &counter->tops, error));
    const size_t twice = counter->tops.count;
    PZ_TRY(list_halves(counter, &top, tied, &counter->tops, error));

    uint64_t pairs = 0;
    PZ_TRY(join_bottoms(counter, twice, &bottom, greater, &pairs, error));
    PZ_TRY(join_bottoms(counter, 0, &bottom, tied, &pairs, error));
    *solutions += pairs * (left == pattern_of(counter, right) ? 2 : 4);
    return PZ_OK;
}

/* The mirror image of a division has the same bottoms, mirrored, and they are the longer list. So
 * it is counted here as well, as this division with the cross on the right. */
static pz_status count_by_cross(pz_queens_counter *counter, pz_line_set left, pz_line_set right,
                                uint64_t *solutions, pz_error *error) {
    if (left > right)
        return PZ_OK;
    const pz_quadrant_form plain = PZ_QUADRANT_PLAIN, cross = PZ_QUADRANT_WITH_CROSS;
    half on_left, on_right, bottom;
    PZ_TRY(prepare(counter, false, cross, plain, left, right, &on_left, error));
    PZ_TRY(prepare(counter, false, plain, cross, left, right, &on_right, error));
    PZ_TRY(prepare(counter, true, plain, plain, left, right, &bottom, error));

    pz_words *tops = &counter->tops;
    tops->count = 0;
    PZ_TRY(list_halves(counter, &on_left, (choice){LEFT_ROWS, left + 1, UINT32_MAX}, tops, error));
    PZ_TRY(
        list_halves(counter, &on_right, (choice){RIGHT_ROWS, right + 1, UINT32_MAX}, tops, error));
    const size_t twice = tops->count;
    PZ_TRY(list_halves(counter, &on_left, (choice){LEFT_ROWS, left, left}, tops, error));
    PZ_TRY(list_halves(counter, &on_right, (choice){RIGHT_ROWS, right, right}, tops, error));

    uint64_t pairs = 0;
    PZ_TRY(
        join_bottoms(counter, twice, &bottom, (choice){LEFT_ROWS, 0, UINT32_MAX}, &pairs, error));
    *solutions += pairs * (left == right ? 2 : 4);
    return PZ_OK;
}

pz_status pz_queens_count_division(pz_queens_counter *counter, pz_line_set left, pz_line_set right,
                                   uint64_t *solutions, pz_error *error) {
    PZ_TRY(count_by_sides(counter, left, right, solutions, error));
    return counter->n % 2 ? count_by_cross(counter, left, right, solutions, error) : PZ_OK;
}

void pz_queens_counter_free(pz_queens_counter *counter) {
    for (size_t form = 0; form < PZ_COUNT_OF(counter->quadrants); form++)
        for (size_t corner = 0; corner < 4; corner++)
            pz_quadrant_free(&counter->quadrants[form][corner / 2][corner % 2]);
    free(counter->tops.at);
    free(counter->bottoms.at);
    free(counter->joiner.scratch.at);
}
