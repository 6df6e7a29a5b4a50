/* Writing a dataset's answers, its tests or a whole problem package for a judge system. */
#pragma once

#include "judge/layout.h"
#include "judge/problem_package.h"

typedef struct {
    const char *dataset;
    const char *destination;   /* a folder or a .zip file */
    pz_layout layout;          /* PZ_LAYOUT_OWN writes the answers alone */
    pz_problem_format package; /* PZ_NO_PROBLEM unless the layout is PZ_LAYOUT_KATTIS */

    /* NULL to follow each input's own answer file. */
    const pz_language *language;
    const pz_answer_style *style;

    uint64_t max_size;
    bool force;
    const char *database; /* as in pz_advice */
    void (*warn)(const char *format, ...) PZ_PRINTF(1);
} pz_export_options;

typedef struct {
    size_t files, unchanged;
} pz_export_summary;

/* Writes nothing unless every answer is known and every file may be written. */
pz_status pz_export(pz_store *store, const pz_export_options *options, pz_export_summary *summary,
                    pz_error *error);
