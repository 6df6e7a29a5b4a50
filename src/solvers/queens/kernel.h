/* The inner loops of the count. They are written once, in kernel_template.h and the files that it
 * includes, and compiled for each instruction set on top of that set's primitives. Every kernel
 * gives the same results.
 *
 * A placement is a 64-bit word. Its low bits say which diagonals it uses, and the bits above them,
 * its tag, hold the index of its column set. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/isa.h"

enum {
    PZ_QUEENS_SLACK = 16,       /* words past the end of a list that may be read or overwritten */
    PZ_QUEENS_MAX_SETS = 2048,  /* rows or columns of a table */
    PZ_QUEENS_MAX_STRIP = 512,  /* columns of a table that one call fills */
    PZ_QUEENS_TABLE_ALIGN = 32, /* a table is padded with zeros to multiples of this, both ways */
    PZ_QUEENS_MAX_LOOKUPS = 3,
    PZ_QUEENS_MAX_PAIRS = PZ_QUEENS_MAX_LOOKUPS * 15 * 14,
    PZ_QUEENS_PAIR_SCALE = 16,
    PZ_QUEENS_NO_DIAGONAL = 64,
    PZ_QUEENS_SATURATED = UINT16_MAX, /* a table entry stops here instead of wrapping around */
};

_Static_assert((PZ_QUEENS_MAX_PAIRS * PZ_QUEENS_PAIR_SCALE) <= UINT16_MAX &&
                   PZ_QUEENS_MAX_SETS <= UINT16_MAX,
               "the fields of a probe fit in 16 bits");
_Static_assert(PZ_QUEENS_MAX_SETS <= 1 << 11, "a weighted sum over a table fits in 64 bits");

typedef struct {
    uint32_t start, end;
} pz_queens_span;

/* The diagonals of up to two queens, as bit numbers or PZ_QUEENS_NO_DIAGONAL. */
typedef struct {
    uint8_t diagonals[4];
} pz_queens_pair;

/* The queens of a placement that are not in its prefix, two at a time. */
typedef struct {
    uint16_t pairs[PZ_QUEENS_MAX_LOOKUPS]; /* indices, times PZ_QUEENS_PAIR_SCALE */
    uint16_t row;                          /* of the table: the index of its column set */
} pz_queens_probe;

/* Consecutive probes that have the same row. */
typedef struct {
    uint16_t row, length;
} pz_queens_run;

/* All the probes that have one prefix. */
typedef struct {
    const pz_queens_pair *pairs;
    const pz_queens_probe *probes;
    const pz_queens_run *runs; /* only for the dense method */
    size_t pair_count, probe_count, run_count;
    uint32_t lookups; /* pairs in each probe, at least 1 */
} pz_queens_batch;

/* Some columns of a table, and their placements that fit a prefix, in the order of their tags. */
typedef struct {
    const uint64_t *words;
    size_t count;
    uint32_t tag_shift, columns;
    uint16_t *entries; /* the first of these columns in the first row */
    size_t stride;
} pz_queens_strip;

/* Adds 1 to the entry of each probe and word that share no diagonal. */
typedef void pz_queens_match(const pz_queens_batch *batch, const pz_queens_strip *strip,
                             void *scratch);

typedef struct {
    /* Writes the words that share no bit with `square`, in order, and returns how many they are. */
    size_t (*filter)(const uint64_t *words, size_t count, uint64_t square, uint64_t *out);

    /* For each column of `set`, filters the words of spans[set without that column] by the column's
     * square, and adds the square and the tag to them. Returns how many it wrote in all. */
    size_t (*extend)(const uint64_t *words, const pz_queens_span *spans, uint32_t set,
                     const uint64_t *squares, uint64_t tag, uint64_t *out);

    /* The two methods give the same result. Dense is faster where many pairs fit. */
    pz_queens_match *match_dense, *match_sparse;
    size_t (*scratch_size)(size_t rows, size_t columns);

    /* Sets sums[i] to the sum over j of left[i][j] * right[j][i], for tables of these padded
     * sizes. Returns false if an entry is saturated. */
    bool (*dot)(const uint16_t *left, const uint16_t *right, size_t rows, size_t columns,
                uint64_t *sums);
} pz_queens_kernel;

extern const pz_queens_kernel pz_queens_scalar, pz_queens_neon, pz_queens_avx2, pz_queens_avx512;

/* `isa` must be one that pz_isa_supported allows. */
const pz_queens_kernel *pz_queens_kernel_for(pz_isa isa);
