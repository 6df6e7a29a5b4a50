/* One ingest or sweep: gather everything, load it in one transaction, and sum it up. */
#ifndef PZ_INGEST_INGEST_H
#define PZ_INGEST_INGEST_H

#include "ingest/merge.h"
#include "ingest/stage.h"
#include "store/work/forecast.h"

typedef enum { PZ_LOG_NOTE, PZ_LOG_WARNING } pz_log_level;

/* Takes lines for the user, which still need escaping. */
typedef struct pz_logger pz_logger;
struct pz_logger {
    void (*write_line)(const pz_logger *logger, pz_log_level level, const char *line);
};

typedef struct {
    pz_store_options store;      /* PZ_STORE_DRY_RUN makes a dry run */
    const char *dataset, *name;  /* NULL for the usual ones */
    const pz_puzzle *puzzle;     /* NULL to find it from the content */
    const char *const *excludes; /* globs, then NULL; may be NULL */
    bool keep_going, replace;
    const pz_logger *logger;
} pz_ingest_options;

typedef enum {
    PZ_SKIP_NOT_A_TEST,
    PZ_SKIP_EXCLUDED,
    PZ_SKIP_LONE_ANSWER,
    PZ_SKIP_SECOND_ANSWER,
    PZ_SKIP_REASONS
} pz_skip_reason;

typedef struct {
    uint64_t count;
    pz_buffer names; /* the first few */
} pz_skipped;

/* The caller sets `options` and zeroes the rest. */
typedef struct {
    pz_ingest_options options;

    pz_stage stage;
    pz_store **databases; /* to be merged */
    size_t database_count;
    pz_skipped skipped[PZ_SKIP_REASONS];
    pz_buffer notices;
    uint64_t refused; /* files, under keep_going */

    uint64_t new_cases;
    uint64_t mismatches; /* between these inputs' answers and results that were known already */
    bool work_is_pending;
    pz_merge_summary merged;
    bool has_forecast; /* only sweeps get one: it reads every pending case */
    pz_forecast forecast;
} pz_ingest;

/* These read, and leave the database alone. */
pz_status pz_ingest_collect(pz_ingest *ingest, const char *const *paths, size_t count,
                            pz_error *error);
pz_status pz_ingest_select(pz_ingest *ingest, const pz_selector *selector, pz_error *error);

/* Stores all that was gathered, or nothing. */
pz_status pz_ingest_load(pz_ingest *ingest, pz_error *error);

/* Tells what was read as what, and what was skipped or looks wrong. */
void pz_ingest_describe(const pz_ingest *ingest);

/* Tells what came of loading it. */
void pz_ingest_conclude(const pz_ingest *ingest);

void pz_ingest_free(pz_ingest *ingest);

/* For the parts of an intake. */

void pz_ingest_log(const pz_ingest *ingest, pz_log_level level, const char *format, ...)
    PZ_PRINTF(3);
void pz_ingest_skip(pz_ingest *ingest, pz_skip_reason reason, const char *name);

/* Under keep_going, tells and counts one file's bad input, and gives PZ_OK. */
pz_status pz_ingest_tolerate(pz_ingest *ingest, pz_status status, const pz_error *error);

#endif
