/* The checks of `verify` that are about one result: against itself, and against other rows. Each
 * reports what it finds, and fails only if it could not be made. */
#pragma once

#include "store/tables/jobs.h"
#include "store/tables/scan.h"
#include "verify/findings.h"

/* The row's checksum and state, and the puzzle's rules. Call it outside a transaction. `*valid` is
 * false if the case is damaged, or has changed since it was read. */
pz_status pz_verify_case(pz_findings *findings, const pz_scanned *scanned, pz_chunk_source *chunks,
                         bool *valid, pz_error *error);

/* Names the checks that a result has passed in pz_verify_case. */
void pz_verify_name_case_checks(pz_findings *findings, const pz_record *record);

/* That counts are what the kept total of their job gives. `stored` may be empty. */
void pz_verify_against_total(pz_findings *findings, const pz_stored_job *stored,
                             const pz_record *const *records, size_t count);

/* That a count is that of the transposed board, if its puzzle says so. */
pz_status pz_verify_transpose(pz_findings *findings, const pz_record *record, pz_error *error);
