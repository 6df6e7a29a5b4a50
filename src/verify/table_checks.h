/* The checks of `verify` that are about tables rather than chess. Each takes its own transactions,
 * and reports what it finds rather than failing. */
#pragma once

#include "puzzles/puzzle.h"
#include "store/store.h"

typedef struct pz_findings pz_findings;
struct pz_findings {
    /* `record` is the result at fault, or NULL if the damage is elsewhere. */
    void (*damage)(pz_findings *findings, const pz_record *record, const char *fault);

    /* An expected answer that disagrees. */
    void (*mismatch)(pz_findings *findings, const char *where, const char *expected,
                     const char *actual);
};

/* SQLite's own checks of pages, indexes and references, and that no job is left without a case. */
pz_status pz_verify_file(pz_store *store, pz_findings *findings, pz_error *error);

/* That each input has all its rows, and that they agree with their checksums. */
pz_status pz_verify_inputs(pz_store *store, pz_findings *findings, pz_error *error);

/* Every job's subject and saved units, and that each count is what its job's units add up to. */
pz_status pz_verify_jobs(pz_store *store, pz_findings *findings, pz_error *error);

/* That a board and its transpose agree, and that the totals over K are the sums of the counts. */
pz_status pz_verify_boards(pz_store *store, pz_findings *findings, pz_error *error);

pz_status pz_verify_expectations(pz_store *store, pz_findings *findings, pz_error *error);
