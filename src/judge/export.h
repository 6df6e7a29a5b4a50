/* Writing a dataset's answers, and perhaps its inputs, as a judge system names them. */
#pragma once

#include "puzzles/puzzle.h"
#include "store/store.h"

typedef enum {
    PZ_LAYOUT_KATTIS,
    PZ_LAYOUT_INFOARENA,
    PZ_LAYOUT_POLYGON,
    PZ_LAYOUT_OWN, /* answers alone, each named by its input's convention */
} pz_layout;

/* The values of --layout, in order. PZ_LAYOUT_OWN has none, so its NULL ends the list. */
extern const char *const pz_layout_names[];

typedef struct {
    const char *dataset;
    const char *destination; /* a folder or a .zip file */
    pz_layout layout;
    const pz_language *language; /* NULL for that of each input's own answer file */
    uint64_t max_size;
    bool force;
    const char *database; /* as in pz_advice */
} pz_export_options;

typedef struct {
    size_t files, unchanged;
} pz_export_summary;

/* Writes nothing unless every answer is known and every file may be written. */
pz_status pz_export(pz_store *store, const pz_export_options *options, pz_export_summary *summary,
                    pz_error *error);
