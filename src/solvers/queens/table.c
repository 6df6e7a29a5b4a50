/* Fills a table by walking the tree of the first grid's prefixes. Each queen of a prefix filters
 * the second grid's placements, and about a third survive. At a leaf, a kernel matches the
 * survivors with the ways to complete the prefix. The columns are done in strips, so that a tag
 * fits in a word and the lists stay in the cache. */
#include "solvers/queens/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

/* The average number of placements on one set of rows and one of columns, by a fitted formula. */
static double placements_per_set(const pz_queens_grid *grid) {
    double count = 1;
    for (uint32_t i = 1; i < grid->queens; i++)
        count *= (i + 1) * exp(-3.24 * i / grid->n);
    return count;
}

/* The part of the second grid's placements that survive one more queen, after `placed`. */
static double survival(const pz_queens_grid *second, uint32_t placed) {
    const double one_diagonal = 1 - second->queens / fmax(0.75 * second->n - placed, 1);
    return one_diagonal > 0 ? one_diagonal * one_diagonal : 0;
}

static uint32_t strip_width(const pz_queens_grid *second) {
    const uint64_t tags = (UINT64_MAX >> pz_queens_grid_diagonals(second)) + 1;
    const uint32_t most = tags < PZ_QUEENS_MAX_STRIP ? (uint32_t)tags : PZ_QUEENS_MAX_STRIP;
    const uint32_t strips = (second->set_count + most - 1) / most;
    return (uint32_t)pz_queens_padded((second->set_count + strips - 1) / strips);
}

/* Estimated processor cycles for one table, with constants measured on the AVX2 kernel. */
static double cost_of(const pz_queens_grid grids[2], pz_queens_method method) {
    const double rows = grids[0].set_count, columns = grids[1].set_count;
    const double strips = ceil(columns / strip_width(&grids[1]));
    const double probes = rows * placements_per_set(&grids[0]);
    const double width = pz_queens_grid_columns(&grids[0]);
    double leaves = 1, survivors = columns * placements_per_set(&grids[1]), cost = 0;
    double runs = rows;
    for (uint32_t placed = 0; placed < method.prefix; placed++) {
        const double unattacked = exp(-3.24 * placed / grids[0].n);
        leaves = fmin(leaves * (width - placed) * unattacked, probes);
        runs *= (grids[0].queens - placed) * unattacked;
        cost += leaves * (0.7 * survivors + 50 * strips);
        survivors *= survival(&grids[1], placed);
    }
    const uint32_t lookups = (grids[0].queens - method.prefix + 1) / 2;
    const double pairs = fmin(lookups * 0.4 * width * width, lookups * probes / leaves);
    if (method.dense) {
        const double vectors = (survivors + 5 * columns) / 256, groups = columns / 32;
        return cost + leaves * (vectors * (700 + 3 * pairs) + 15 * columns) +
               probes * vectors * (1.2 + 0.4 * lookups) + runs * (20 * groups + 2.5 * vectors);
    }
    double matches = probes * survivors;
    for (uint32_t placed = method.prefix; placed < grids[0].queens; placed++)
        matches *= survival(&grids[1], placed);
    const double vectors = survivors / 256 + 0.5 * strips;
    return cost + leaves * vectors * (450 + 3 * pairs) + probes * vectors * (0.8 + 0.5 * lookups) +
           14 * matches;
}

pz_queens_method pz_queens_choose_method(const pz_queens_grid grids[2]) {
    const uint32_t queens = grids[0].queens, probed = 2 * PZ_QUEENS_MAX_LOOKUPS;
    pz_queens_method best = {.prefix = queens > probed ? queens - probed : 0};
    double least = INFINITY;
    for (uint32_t prefix = best.prefix; prefix < queens; prefix++) {
        for (int dense = 0; dense < 2; dense++) {
            const pz_queens_method method = {dense, prefix};
            const double cost = cost_of(grids, method);
            if (cost < least)
                least = cost, best = method;
        }
    }
    return best;
}

static size_t table_bytes(const pz_queens_table *t) {
    return pz_queens_padded(t->grids[0].set_count) * t->stride * sizeof *t->entries;
}

static pz_status prepare(pz_queens_table *t, const pz_stop *stop, pz_error *error) {
    PZ_TRY(pz_queens_grid_index(&t->grids[0], error));
    PZ_TRY(pz_queens_grid_index(&t->grids[1], error));
    PZ_TRY(pz_queens_list_probes(&t->probes, &t->grids[0], t->first_rows, t->method, stop, error));
    const size_t scratch =
        t->kernel->scratch_size(t->grids[0].set_count, strip_width(&t->grids[1]));
    PZ_TRY(PZ_ARRAY_RESERVE(&t->scratch, scratch, error));
    t->stride = pz_queens_padded(t->grids[1].set_count);
    PZ_TRY(PZ_ARRAY_RESERVE(&t->storage, table_bytes(t) + CACHE_LINE, error));
    t->entries = (uint16_t *)(t->storage.at + -(uintptr_t)t->storage.at % CACHE_LINE);
    return PZ_OK;
}

static pz_status fill_strip(pz_queens_table *t, pz_queens_strip whole, const pz_stop *stop,
                            pz_error *error) {
    pz_queens_match *match = t->method.dense ? t->kernel->match_dense : t->kernel->match_sparse;
    pz_queens_strip path[PZ_QUEENS_MAX_LINES + 1] = {whole};
    for (size_t i = 0; i < t->probes.nodes.count; i++) {
        const pz_queens_node *node = &t->probes.nodes.at[i];
        pz_queens_strip *strip = &path[node->depth];
        if (node->depth > 0) {
            pz_queens_words *kept = &t->survivors[node->depth - 1];
            *strip = path[node->depth - 1];
            PZ_TRY(PZ_ARRAY_RESERVE(kept, strip->count + PZ_QUEENS_SLACK, error));
            strip->count = t->kernel->filter(strip->words, strip->count, node->square, kept->at);
            strip->words = kept->at;
        }
        if (node->depth == t->method.prefix && strip->count > 0) {
            const pz_queens_batch batch = pz_queens_batch_of(&t->probes, i);
            match(&batch, strip, t->scratch.at);
            PZ_TRY(pz_stop_check(stop, error));
        }
    }
    return PZ_OK;
}

pz_status pz_queens_table_fill(pz_queens_table *table, pz_line_set second_rows, const pz_stop *stop,
                               pz_error *error) {
    if (!table->entries)
        PZ_TRY(prepare(table, stop, error));
    const pz_queens_grid *second = &table->grids[1];
    const uint32_t width = strip_width(second);
    pz_queens_placements *placements = &table->placements;
    PZ_TRY(pz_queens_list_placements(placements, second, second_rows, width, table->kernel, error));
    memset(table->entries, 0, table_bytes(table));
    for (uint32_t first = 0; first < second->set_count; first += width) {
        const uint32_t columns =
            second->set_count - first < width ? second->set_count - first : width;
        const uint32_t start = placements->spans.at[second->sets[first]].start;
        const pz_queens_strip strip = {
            .words = placements->words.at + start,
            .count = placements->spans.at[second->sets[first + columns - 1]].end - start,
            .tag_shift = pz_queens_grid_diagonals(second),
            .columns = columns,
            .entries = table->entries + first,
            .stride = table->stride,
        };
        PZ_TRY(fill_strip(table, strip, stop, error));
    }
    return PZ_OK;
}

void pz_queens_table_free(pz_queens_table *table) {
    free(table->grids[0].index.at);
    free(table->grids[1].index.at);
    pz_queens_probes_free(&table->probes);
    pz_queens_placements_free(&table->placements);
    for (size_t i = 0; i < PZ_QUEENS_MAX_LINES; i++)
        free(table->survivors[i].at);
    free(table->storage.at);
    free(table->scratch.at);
}
