/* Which jobs count a set of cases.
 *
 * Cases with a closed formula share one job. The rest are sorted by shape and drafted width by
 * width: a pass gives every length on its way, so the boards that need one go together, and all the
 * longer ones go to the width's strip. Last, the plane takes over each draft that it answers for
 * less, and with it every draft of no greater reach. */
#include <stdlib.h>

#include "base/memory.h"
#include "puzzles/knights/count_jobs.h"
#include "solvers/knights/count/formula.h"

/* The most residues that one job of boards keeps. More lengths than that take another pass. */
enum { MAX_KEPT = 1 << 20 };

typedef struct {
    pz_shape shape;
    uint32_t k;
    pz_record *record;
} entry;

typedef struct {
    pz_board_family family;
    const entry *first, *end;
} draft;

typedef struct {
    draft *items;
    size_t count, capacity;
} drafts;

static int by_shape(const void *left, const void *right) {
    const entry *a = left, *b = right;
    if (a->shape.width != b->shape.width)
        return a->shape.width < b->shape.width ? -1 : 1;
    if (a->shape.length != b->shape.length)
        return a->shape.length < b->shape.length ? -1 : 1;
    return (a->k > b->k) - (a->k < b->k);
}

static uint32_t largest_k(const entry *first, const entry *end) {
    uint32_t k = 0;
    for (; first < end; first++)
        k = first->k > k ? first->k : k;
    return k;
}

static void add_draft(drafts *all, pz_board_family family, const entry *first, const entry *end) {
    all->items = pz_grow(all->items, all->count, &all->capacity, sizeof *all->items);
    all->items[all->count++] = (draft){family, first, end};
}

/* A reach that stops just short of the maximum takes it in, for the check against its formula. */
static uint32_t reach_for(const entry *e) {
    return e->k + (e->k + 1 == pz_knights_maximum(e->shape.width, e->shape.length));
}

static pz_board_family board_board_family(const entry *e) {
    return (pz_board_family){PZ_FAMILY_BOARDS, e->shape.width, e->shape.length, e->shape.length,
                             reach_for(e)};
}

/* Takes in a shorter board, unless two passes are cheaper or one would keep too much. */
static bool take_in(pz_board_family *family, const pz_board_family *shorter) {
    pz_board_family both = *family;
    both.shortest = shorter->shortest;
    both.reach = shorter->reach > family->reach ? shorter->reach : family->reach;
    const pz_board_family_cost cost = pz_board_family_measure(&both, PZ_ISA_SCALAR);
    if (cost.primes * cost.residues > MAX_KEPT ||
        cost.seconds > pz_board_family_price(family) + pz_board_family_price(shorter))
        return false;
    *family = both;
    return true;
}

/* Drafts one job for the longest boards, and returns the first case that it takes. Going backwards
 * meets each board's largest K first. */
static const entry *draft_boards(drafts *all, const entry *first, const entry *end) {
    pz_board_family family = board_board_family(end - 1);
    const entry *taken = end;
    for (; taken > first; taken--) {
        const pz_board_family next = board_board_family(taken - 1);
        if (next.shortest < family.shortest && !take_in(&family, &next))
            break;
    }
    add_draft(all, family, taken, end);
    return taken;
}

static bool suits_a_strip(const entry *e) {
    return e->k <= PZ_STRIP_REACH && e->shape.length > pz_longest_chain(e->k);
}

static void draft_width(drafts *all, const entry *first, const entry *end) {
    const entry *long_ones = end;
    while (long_ones > first && suits_a_strip(long_ones - 1))
        long_ones--;
    if (long_ones < end) {
        const uint32_t reach = largest_k(long_ones, end);
        if (largest_k(first, long_ones) <= reach)
            long_ones = first;
        const pz_board_family strip = {PZ_FAMILY_STRIP, .width = first->shape.width,
                                       .reach = reach};
        add_draft(all, strip, long_ones, end);
    }
    while (long_ones > first)
        long_ones = draft_boards(all, first, long_ones);
}

static void draft_all(drafts *all, const entry *first, const entry *end) {
    while (first < end && first->shape.width <= PZ_FRONTIER_MAX_WIDTH) {
        const entry *next = first;
        while (next < end && next->shape.width == first->shape.width)
            next++;
        draft_width(all, first, next);
        first = next;
    }
    if (first < end)
        add_draft(all, (pz_board_family){PZ_FAMILY_PLANE, .reach = largest_k(first, end)}, first,
                  end);
}

/* The reach of the plane that makes the whole plan cheapest; 0 for no plane. */
static uint32_t plane_reach(const drafts *all) {
    double saved[PZ_PLANE_REACH + 1] = {0};
    uint32_t min = 0;
    for (const draft *d = all->items; d < all->items + all->count; d++) {
        if (d->family.family_kind == PZ_FAMILY_PLANE)
            min = d->family.reach;
        else if (d->family.reach <= PZ_PLANE_REACH)
            saved[d->family.reach] += pz_board_family_price(&d->family);
    }
    uint32_t best = 0;
    double best_gain = 0, total = 0;
    for (uint32_t reach = 1; reach <= PZ_PLANE_REACH; reach++) {
        total += saved[reach];
        if (reach != min && (reach < min || saved[reach] == 0))
            continue;
        const double gain =
            total - pz_board_family_price(&(pz_board_family){PZ_FAMILY_PLANE, .reach = reach});
        if (reach == min || gain > best_gain) {
            best = reach;
            best_gain = gain;
        }
    }
    return best;
}

static pz_status assign(pz_planner *planner, const pz_board_family *family, pz_record **records,
                        size_t count, pz_error *error) {
    pz_buffer subject = {0};
    const pz_job job = pz_board_family_job(family, &subject);
    const pz_status status = planner->assign(planner, &job, records, count, error);
    pz_buffer_free(&subject);
    return status;
}

static size_t copy_records(const draft *from, pz_record **to) {
    for (const entry *e = from->first; e < from->end; e++)
        *to++ = e->record;
    return (size_t)(from->end - from->first);
}

/* Puts each job's records side by side in `records`, which has room for them all. */
static pz_status assign_all(pz_planner *planner, const drafts *all, pz_record **records,
                            pz_error *error) {
    const pz_board_family plane = {PZ_FAMILY_PLANE, .reach = plane_reach(all)};
    size_t on_plane = 0;
    for (const draft *d = all->items; d < all->items + all->count; d++)
        if (d->family.reach <= plane.reach)
            on_plane += copy_records(d, records + on_plane);
    pz_record **rest = records + on_plane;
    for (const draft *d = all->items; d < all->items + all->count; d++)
        if (d->family.reach > plane.reach)
            rest += copy_records(d, rest);

    if (on_plane)
        PZ_TRY(assign(planner, &plane, records, on_plane, error));
    records += on_plane;
    for (const draft *d = all->items; d < all->items + all->count; d++)
        if (d->family.reach > plane.reach) {
            PZ_TRY(assign(planner, &d->family, records, (size_t)(d->end - d->first), error));
            records += d->end - d->first;
        }
    return PZ_OK;
}

pz_status pz_knights_plan_counts(pz_record **records, size_t count, pz_planner *planner,
                                 pz_error *error) {
    for (size_t i = 0; i < count; i++)
        PZ_TRY(pz_knights_validate_count(&records[i]->key, error));

    entry *entries = pz_xcalloc(count, sizeof *entries);
    size_t by_formula = 0, by_board_family = 0;
    for (size_t i = 0; i < count; i++) {
        const pz_case *asked = &records[i]->key;
        const pz_shape shape = pz_shape_of(asked->m, asked->n);
        if (pz_formula_applies(shape, asked->k))
            records[by_formula++] = records[i];
        else
            entries[by_board_family++] = (entry){shape, (uint32_t)asked->k, records[i]};
    }
    qsort(entries, by_board_family, sizeof *entries, by_shape);

    drafts all = {0};
    draft_all(&all, entries, entries + by_board_family);
    pz_status status =
        by_board_family ? assign_all(planner, &all, records + by_formula, error) : PZ_OK;
    free(all.items);
    free(entries);
    const pz_job formulas = {&pz_knights_formula_kind, {(const uint8_t *)"", 0}, 0};
    if (status == PZ_OK && by_formula)
        status = planner->assign(planner, &formulas, records, by_formula, error);
    return status;
}
