/* The frontier method, compiled.
 *
 * Fill a board from the top. All that the rows above mean to the rest is the set of cells that they
 * attack in the next two rows: the state. Let G(state) be the polynomial whose coefficient of x^k
 * counts the ways to put k knights on the rest. Any open cell of the next row splits it in two:
 *
 *     G(state) = G(state + cell) + x * G(state + cell + the cells that it attacks)
 *
 * and once the row has no open cell, what is left is a state of a board one row shorter. Unfolded
 * from every state, with equal nodes shared, this gives a list of steps that turns the polynomials
 * of one length into those of the next. The list is the same for all rows but the top two, which
 * meet fewer states, so it is built once, and a pass (pass.c) does nothing but arithmetic.
 *
 * Mirror. A state and its mirror image have the same polynomial, and only one is kept.
 *
 * Cache. Knights on the even columns of a row touch only even cells of the next row and odd cells
 * of the one after; knights on the odd columns touch just the others. So a row is taken in two
 * halves, and in each the nodes fall into small groups, by the bits that this half cannot change.
 * A group's steps are listed together: they read their operands from memory once, and run in cache.
 *
 * Slots. Unfolding meets the steps in the reverse of their running order. So a node is first seen
 * at its last use, where it takes a slot, and gives the slot back at the step that makes it. A pass
 * therefore works in place, on little more than one polynomial for each state. */
#include "solvers/knights/count/frontier.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "solvers/knights/count/frontier_state.h"

#define NO_SLOT UINT32_MAX

/* What the builder below comes to, so that memory and time are known before it runs. It asserts
 * that it stays within them, and a test that it fills them. */
static const pz_frontier_size sizes[PZ_FRONTIER_MAX_WIDTH + 1] = {
    [1] = {1, 1, 3},
    [2] = {10, 13, 22},
    [3] = {16, 19, 53},
    [4] = {22, 31, 93},
    [5] = {63, 69, 265},
    [6] = {162, 198, 691},
    [7] = {329, 371, 1653},
    [8] = {690, 843, 3765},
    [9] = {1712, 1903, 9619},
    [10] = {4055, 4862, 24175},
    [11] = {9060, 10160, 57549},
    [12] = {20538, 24962, 141997},
    [13] = {48461, 54373, 339429},
    [14] = {112980, 137637, 858826},
    [15] = {259401, 293920, 2005944},
    [16] = {598801, 736584, 5070510},
    [17] = {1395290, 1589379, 11781232},
    [18] = {3238773, 4012989, 30003021},
};

typedef struct {
    pz_closed closed;
    uint32_t slot;
    uint32_t next; /* in a group: the node before it that waits on the same column, from 1 */
} node;

/* Distinct nodes, in order of arrival. The index is never cleared: it holds serial numbers, and
 * those up to `forgotten` count as empty. */
typedef struct {
    node *nodes;
    uint32_t *index;
    uint32_t count, forgotten, index_bits;
} node_set;

typedef struct {
    uint32_t width;
    pz_frontier_size size;
    pz_step *steps, *first_step; /* filled from the end */
    node_set states;             /* their slots are those of the program's inputs */
    node_set group;
    uint32_t waiting[PZ_FRONTIER_MAX_WIDTH]; /* the group's last node for each column, from 1 */
    node *passed, *sorted;                   /* for the half to come, and for the half at hand */
    uint32_t passed_count;
    uint32_t *group_ends;
    uint32_t *free_slots;
    uint32_t free_count, slots_used;
} builder;

/* The node with these closed cells. A new one has no slot. */
static inline node *find_or_add(node_set *set, pz_closed closed) {
    const uint32_t mask = (1u << set->index_bits) - 1;
    uint32_t at = (uint32_t)(closed * 0x9e3779b97f4a7c15 >> (64 - set->index_bits));
    for (; set->index[at] > set->forgotten; at = (at + 1) & mask) {
        node *found = &set->nodes[set->index[at] - set->forgotten - 1];
        if (found->closed == closed)
            return found;
    }
    assert(set->count <= mask / 2);
    set->nodes[set->count] = (node){closed, NO_SLOT, 0};
    set->index[at] = set->forgotten + ++set->count;
    return &set->nodes[set->count - 1];
}

static uint32_t index_bits_for(uint64_t nodes) {
    return (uint32_t)(65 - __builtin_clzll(nodes));
}

static uint32_t largest_group(uint32_t width) {
    return (2u << width) - 1;
}

static uint32_t take_slot(builder *b) {
    if (b->free_count)
        return b->free_slots[--b->free_count];
    assert(b->slots_used < b->size.slots);
    return b->slots_used++;
}

/* The slot of a node that is needed; `slot` if it has one already, else NO_SLOT. A new node waits
 * for its first open column in this half, or for the other half, or is an input of the program. */
static inline uint32_t need(builder *b, pz_closed closed, uint32_t slot, uint32_t half) {
    const uint32_t open = pz_open_columns(closed, b->width);
    node *needed = open ? find_or_add(&b->group, closed)
                        : find_or_add(&b->states, pz_state_below(closed, b->width));
    if (needed->slot != NO_SLOT) {
        assert(slot == NO_SLOT);
        return needed->slot;
    }
    needed->slot = slot == NO_SLOT ? take_slot(b) : slot;
    if (open & half) {
        uint32_t *last = &b->waiting[__builtin_ctz(open & half)];
        needed->next = *last;
        *last = b->group.count;
    } else if (open) {
        assert(b->passed_count < b->size.slots);
        b->passed[b->passed_count++] = *needed;
    }
    return needed->slot;
}

/* An index no larger than the group needs stays in cache. */
static void start_group(builder *b, const node *nodes, uint32_t count, uint32_t half) {
    uint64_t max = 0;
    for (uint32_t i = 0; i < count; i++)
        max += 2u << __builtin_popcount(pz_open_columns(nodes[i].closed, b->width) & half);
    const uint32_t largest = largest_group(b->width);
    b->group.index_bits = index_bits_for(max < largest ? max : largest);
    b->group.forgotten += b->group.count;
    b->group.count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (pz_open_columns(nodes[i].closed, b->width))
            need(b, nodes[i].closed, nodes[i].slot, half);
}

static void unfold_group(builder *b, uint32_t half) {
    for (uint32_t columns = half; columns; columns &= columns - 1) {
        const uint32_t column = (uint32_t)__builtin_ctz(columns);
        const pz_closed attacked = pz_attacks_below(column, b->width);
        while (b->waiting[column]) {
            const node split = b->group.nodes[b->waiting[column] - 1];
            const pz_closed decided = split.closed | 1u << column;
            b->waiting[column] = split.next;
            b->free_slots[b->free_count++] = split.slot;
            const uint32_t without = need(b, decided, NO_SLOT, half);
            const uint32_t with = need(b, decided | attacked, NO_SLOT, half);
            assert(b->first_step > b->steps);
            *--b->first_step = (pz_step){split.slot, without, with};
        }
    }
}

static size_t group_count(uint32_t width) {
    return (size_t)2 << width;
}

/* A counting sort of `passed` into `sorted`. */
static void sort_into_groups(builder *b, uint32_t half) {
    uint32_t *ends = b->group_ends;
    memset(ends, 0, (group_count(b->width) + 1) * sizeof *ends);
    for (uint32_t i = 0; i < b->passed_count; i++)
        ends[pz_group_of(b->passed[i].closed, half, b->width) + 1]++;
    for (size_t group = 1; group < group_count(b->width); group++)
        ends[group] += ends[group - 1];
    for (uint32_t i = 0; i < b->passed_count; i++)
        b->sorted[ends[pz_group_of(b->passed[i].closed, half, b->width)]++] = b->passed[i];
    b->passed_count = 0;
}

static pz_status unfold_half(builder *b, uint32_t half, const pz_stop *stop, pz_error *error) {
    PZ_TRY(pz_stop_check(stop, error));
    sort_into_groups(b, half);
    uint32_t start = 0;
    for (size_t group = 0; group < group_count(b->width); start = b->group_ends[group++]) {
        if (b->group_ends[group] == start)
            continue;
        PZ_TRY(pz_stop_check(stop, error));
        start_group(b, &b->sorted[start], b->group_ends[group] - start, half);
        unfold_group(b, half);
    }
    return PZ_OK;
}

/* The program's outputs are all the states that the rows above it can leave. */
static void start_row(builder *b) {
    const uint32_t outputs = b->states.count;
    b->free_count = 0;
    b->slots_used = b->passed_count = outputs;
    for (uint32_t i = 0; i < outputs; i++) {
        b->passed[i] = (node){b->states.nodes[i].closed, i, 0};
        b->states.nodes[i].slot = NO_SLOT;
    }
    /* An output with no open cell is an input as it stands, and must claim it before any step. */
    for (uint32_t i = 0; i < outputs; i++)
        if (!pz_open_columns(b->passed[i].closed, b->width))
            need(b, b->passed[i].closed, i, 0);
}

static void name_inputs(const builder *b, uint32_t *renamed) {
    uint32_t name = 0;
    for (; name < b->states.count; name++)
        renamed[b->states.nodes[name].slot] = name;
    for (uint32_t i = 0; i < b->free_count; i++)
        renamed[b->free_slots[i]] = name++;
    for (; name < b->size.slots; name++)
        renamed[name] = name;
}

static pz_status build_row(builder *b, pz_row_program *row, const pz_stop *stop, pz_error *error) {
    const pz_step *end = b->first_step;
    start_row(b);
    PZ_TRY(unfold_half(b, pz_first_half(b->width), stop, error));
    PZ_TRY(unfold_half(b, pz_second_half(b->width), stop, error));
    PZ_TRY(pz_stop_check(stop, error));
    name_inputs(b, row->renamed);
    row->steps = b->first_step;
    row->step_count = (size_t)(end - b->first_step);
    row->inputs = b->states.count;
    return PZ_OK;
}

/* Hands out the arrays of one allocation; with no pages, it only adds up their sizes. */
typedef struct {
    char *pages;
    size_t bytes;
} arena;

static void *carve(arena *from, size_t count, size_t size) {
    void *array = from->pages ? from->pages + from->bytes : NULL;
    from->bytes += (count * size + 63) / 64 * 64;
    return array;
}

static size_t lay_out_programs(builder *b, pz_row_program *rows, void *pages) {
    arena all = {pages, 0};
    b->steps = carve(&all, (size_t)b->size.steps + PZ_STEPS_AHEAD, sizeof(pz_step));
    for (size_t row = 0; row < PZ_FRONTIER_PROGRAMS; row++)
        rows[row].renamed = carve(&all, b->size.slots, sizeof(uint32_t));
    return all.bytes;
}

static size_t lay_out_scratch(builder *b, void *pages) {
    arena all = {pages, 0};
    const uint32_t largest = largest_group(b->width);
    b->states.index_bits = index_bits_for(b->size.states);
    b->states.nodes = carve(&all, b->size.states, sizeof(node));
    b->states.index = carve(&all, (size_t)1 << b->states.index_bits, sizeof(uint32_t));
    b->group.nodes = carve(&all, (size_t)largest + 1, sizeof(node));
    b->group.index = carve(&all, (size_t)1 << index_bits_for(largest), sizeof(uint32_t));
    b->passed = carve(&all, b->size.slots, sizeof(node));
    b->sorted = carve(&all, b->size.slots, sizeof(node));
    b->group_ends = carve(&all, group_count(b->width) + 1, sizeof(uint32_t));
    b->free_slots = carve(&all, b->size.slots, sizeof(uint32_t));
    return all.bytes;
}

pz_frontier_size pz_frontier_measure(uint32_t width) {
    assert(width >= 1 && width <= PZ_FRONTIER_MAX_WIDTH);
    return sizes[width];
}

static size_t program_bytes(uint32_t width) {
    builder b = {.width = width, .size = pz_frontier_measure(width)};
    pz_row_program rows[PZ_FRONTIER_PROGRAMS];
    return lay_out_programs(&b, rows, NULL);
}

static size_t scratch_bytes(uint32_t width) {
    builder b = {.width = width, .size = pz_frontier_measure(width)};
    return lay_out_scratch(&b, NULL);
}

uint64_t pz_frontier_bytes(uint32_t width) {
    return program_bytes(width) + scratch_bytes(width);
}

double pz_frontier_seconds(uint32_t width) {
    return 2e-5 + 6e-8 * pz_frontier_measure(width).steps;
}

pz_status pz_frontier_build(pz_frontier *frontier, uint32_t width, const pz_stop *stop,
                            pz_error *error) {
    builder b = {.width = width, .size = pz_frontier_measure(width)};
    *frontier = (pz_frontier){.width = width, .size = b.size};
    frontier->pages = pz_pages_allocate(program_bytes(width), error);
    void *scratch = frontier->pages ? pz_pages_allocate(scratch_bytes(width), error) : NULL;
    if (!scratch)
        return PZ_FAILED;
    lay_out_programs(&b, frontier->rows, frontier->pages);
    lay_out_scratch(&b, scratch);
    b.first_step = b.steps + b.size.steps;
    find_or_add(&b.states, 0);

    pz_status status = PZ_OK;
    for (size_t row = 0; row < PZ_FRONTIER_PROGRAMS && status == PZ_OK; row++)
        status = build_row(&b, &frontier->rows[row], stop, error);
    pz_pages_free(scratch, scratch_bytes(width));
    return status;
}

void pz_frontier_free(pz_frontier *frontier) {
    if (frontier->pages)
        pz_pages_free(frontier->pages, program_bytes(frontier->width));
    frontier->pages = NULL;
}
