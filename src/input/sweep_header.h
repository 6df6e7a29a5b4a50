/* Finding the header of a sweep file. */
#pragma once

#include "io/csv.h"
#include "puzzles/selector.h"

/* A column is a selector's key, or one of these. */
enum {
    PZ_COLUMN_PUZZLE = PZ_KEY_COUNT,
    PZ_COLUMN_EXPECTED,
    PZ_COLUMN_IGNORED,
    PZ_COLUMN_UNNAMED,
    PZ_COLUMN_SOLUTIONS,
    PZ_COLUMN_SOLUTIONS_EXACT
};

typedef struct {
    char delimiter;
    size_t lines_above; /* that are not empty */
    uint32_t known;     /* a bit for each of our columns; 0 if there is no header */
} pz_sweep_header;

pz_sweep_header pz_find_sweep_header(const char *preview);

/* The meaning of a heading. A solutions column plays no part in finding the header. */
uint8_t pz_column_named(const char *name);

/* A bit for each of our columns that the row names. */
uint32_t pz_known_columns(const pz_csv *csv);
