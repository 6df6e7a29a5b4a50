/* Tiles: that they add up however a board is cut, and that they are right on boards far too large
 * to count whole. There, one small tile is held against backtracking over just its cells. */
#include "unit/unit.h"

#include <gmp.h>

#include "base/random.h"
#include "solvers/queens/count.h"
#include "solvers/queens/queens.h"
#include "solvers/queens/sets.h"

static pz_error error;

static uint64_t count_tile(const pz_queens_tile *tile, pz_isa isa) {
    uint64_t solutions;
    assert_ok(pz_queens_count_tile(tile, isa, NULL, &solutions, &error));
    return solutions;
}

static uint64_t count_all_tiles(uint32_t n, uint32_t hands, uint32_t sliced_rows) {
    const pz_line_set rows = pz_set_first(sliced_rows);
    uint64_t solutions = 0;
    for (uint32_t deal = 0; deal < hands * hands; deal++) {
        for (uint32_t pair = 0; pair < 1U << 2 * sliced_rows; pair++) {
            const pz_queens_tile tile = {
                n,
                hands,
                deal / hands,
                deal % hands,
                {{rows, pair & rows}, {rows, pair >> sliced_rows}},
            };
            solutions += count_tile(&tile, PZ_ISA_SCALAR);
        }
    }
    return solutions;
}

static void tiles_add_up_however_they_are_cut(void **state) {
    (void)state;
    for (uint32_t n = 2; n <= 11; n++) {
        pz_queens_counts plain;
        assert_ok(pz_queens_reference_count(n, NULL, &plain, &error));
        for (uint32_t hands = 1; hands <= 11; hands += 5)
            for (uint32_t rows = 0; rows <= n / 2 && rows <= 3; rows++)
                assert_int_equal(count_all_tiles(n, hands, rows), plain.solutions);
    }
}

static void a_hand_may_have_more_sides_than_are_kept(void **state) {
    (void)state;
    assert_int_equal(count_all_tiles(14, 1, 0), 365596); /* OEIS A000170 */
}

/* The one division and the one pair of row patterns that make a smallest tile. */
typedef struct {
    uint32_t n;
    pz_line_set left, right; /* the top half's columns */
    pz_line_set top, bottom; /* the rows with queens on the left */
    uint32_t column[PZ_QUEENS_MOST_FOR_COUNT];
    uint32_t cells[PZ_QUEENS_MOST_FOR_COUNT];
} sample;

static pz_line_set pattern(const sample *s, pz_line_set lines) {
    const pz_line_set others = lines ^ pz_set_first(s->n / 2);
    return lines < others ? lines : others;
}

static uint64_t weight_by_sides(const sample *s) {
    const pz_line_set top = pattern(s, s->top), bottom = pattern(s, s->bottom);
    if (top < s->left || bottom < s->left)
        return 0;
    return (s->left == pattern(s, s->right) ? 2 : 4) * (top > s->left && bottom > s->left ? 2 : 1);
}

/* The rules in the essay of count.c, for a division that stands for its images by both. */
static uint64_t weight(const sample *s) {
    const uint32_t middle = s->n / 2;
    if (s->n % 2 == 0 || s->column[middle] == middle)
        return weight_by_sides(s);
    uint32_t row = 0;
    while (s->column[row] != middle)
        row++;
    const bool on_left = s->top >> (middle - 1 - row) & 1;
    if (on_left != (s->column[middle] < middle))
        return 0;
    const pz_line_set rows = on_left ? s->top : s->top ^ pz_set_first(middle);
    const pz_line_set columns = on_left ? s->left : s->right;
    return rows > columns ? 8 : rows == columns ? 4 : 0;
}

/* Always fills a row that has the fewest cells left. */
static uint64_t backtrack(sample *s, uint32_t rows, const uint32_t *cells) {
    if (!rows)
        return weight(s);
    uint32_t row = pz_set_lowest(rows);
    for (uint32_t rest = rows; rest; rest &= rest - 1)
        if (pz_set_size(cells[pz_set_lowest(rest)]) < pz_set_size(cells[row]))
            row = pz_set_lowest(rest);
    uint64_t total = 0;
    for (uint32_t untried = cells[row]; untried; untried &= untried - 1) {
        const uint32_t queen = untried & -untried;
        uint32_t left[PZ_QUEENS_MOST_FOR_COUNT] = {0};
        for (uint32_t other = 0; other < s->n; other++) {
            const int distance = abs((int)other - (int)row);
            left[other] = cells[other] & ~(queen | queen << distance | queen >> distance);
        }
        s->column[row] = pz_set_lowest(queen);
        total += backtrack(s, rows ^ 1U << row, left);
    }
    return total;
}

static uint32_t board_columns(uint32_t n, pz_line_set left, pz_line_set right) {
    uint32_t columns = right << (n + 1) / 2;
    for (uint32_t line = 0; line < n / 2; line++)
        columns |= (left >> line & 1) << (n / 2 - 1 - line);
    return columns;
}

static uint64_t count_by_backtracking(sample *s) {
    const uint32_t n = s->n, half = n / 2, all = pz_set_first(half), middle = n % 2 << half;
    s->cells[half] = board_columns(n, s->left, s->right) | middle;
    for (uint32_t line = 0; line < half; line++) {
        s->cells[half - 1 - line] = middle | (s->top >> line & 1 ? board_columns(n, s->left, 0)
                                                                 : board_columns(n, 0, s->right));
        s->cells[n - half + line] = s->bottom >> line & 1 ? board_columns(n, s->left ^ all, 0)
                                                          : board_columns(n, 0, s->right ^ all);
    }
    return backtrack(s, pz_set_first(n), s->cells);
}

static pz_line_set random_set(pz_random *random, uint32_t bound, uint32_t size) {
    pz_line_set set = 0;
    while (pz_set_size(set) < size)
        set |= 1U << pz_random_below(random, bound);
    return set;
}

static uint32_t rank_of(pz_line_set set) {
    uint32_t rank = 0;
    for (pz_line_set earlier = pz_set_first(pz_set_size(set)); earlier != set; rank++)
        earlier = pz_set_next(earlier);
    return rank;
}

static sample random_sample(pz_random *random, uint32_t n) {
    const uint32_t half = n / 2, fewer = half / 2;
    for (;;) {
        sample s = {.n = n};
        s.left = random_set(random, half - 1, fewer);
        s.right = random_set(random, half, half - fewer);
        s.top = random_set(random, half, fewer);
        s.bottom = random_set(random, half, half - fewer);
        if (s.left < pattern(&s, s.right) && weight_by_sides(&s) > 0)
            return s;
    }
}

static void small_tiles_of_large_boards_are_as_backtracking_finds(void **state) {
    (void)state;
    pz_random random = {28};
    for (uint32_t n = 19; n <= PZ_QUEENS_MOST_FOR_COUNT; n++) {
        for (uint64_t expected = 0; expected == 0;) {
            sample s = random_sample(&random, n);
            const pz_line_set all = pz_set_first(n / 2);
            const pz_queens_tile tile = {
                n, all + 1, rank_of(s.left), rank_of(s.right), {{all, s.top}, {all, s.bottom}},
            };
            expected = count_by_backtracking(&s);
            for (pz_isa isa = 0; isa < PZ_ISA_COUNT; isa++)
                if (pz_isa_supported(isa))
                    assert_int_equal(count_tile(&tile, isa), expected);
        }
    }
}

/* Numbers the tiles of a board from 0, and makes sure that it has `units` of them. */
static uint64_t number_of(pz_queens_tile tile, uint64_t units) {
    const uint64_t hands = tile.hands, slices = tile.slices[0].rows + 1;
    assert_int_equal(tile.slices[1].rows, tile.slices[0].rows);
    assert_int_equal(hands * hands * slices * slices, units);
    assert_true(tile.left_hand < hands && tile.right_hand < hands);
    assert_true(tile.slices[0].left < slices && tile.slices[1].left < slices);
    return ((tile.left_hand * hands + tile.right_hand) * slices + tile.slices[1].left) * slices +
           tile.slices[0].left;
}

/* The largest boards cannot be counted here, so this is all that shows that their units miss no
 * tile: they stride through the tiles, by a step that has no factor in common with their number. */
static void units_have_each_tile_once(void **state) {
    (void)state;
    pz_random random = {3};
    for (uint32_t n = 2; n <= PZ_QUEENS_MOST_FOR_COUNT; n++) {
        const uint64_t units = pz_queens_units(n);
        const uint64_t stride = number_of(pz_queens_tile_of(n, 1), units);
        const mp_limb_t limb = units;
        assert_int_equal(mpn_gcd_1(&limb, 1, stride), 1);
        for (int trial = 0; trial < 200; trial++) {
            const uint64_t unit = pz_random_next(&random) % units;
            assert_int_equal(number_of(pz_queens_tile_of(n, unit), units),
                             (uint64_t)((unsigned __int128)unit * stride % units));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_add_up_however_they_are_cut),
        cmocka_unit_test(a_hand_may_have_more_sides_than_are_kept),
        cmocka_unit_test(small_tiles_of_large_boards_are_as_backtracking_finds),
        cmocka_unit_test(units_have_each_tile_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
