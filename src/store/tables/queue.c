#include "store/tables/queue.h"

#include <libgen.h>
#include <math.h>
#include <stdio.h>
#include <sys/statvfs.h>

#include "base/memory.h"
#include "store/tables/case_row.h"

/* Whether dataset ?1, or any if it is NULL, waits on the row of `job`. A case may wait for the sake
 * of another dataset's wants alone, so each input's own wants are compared with what is known. */
#define DATASET_WAITS                                                                              \
    "CASE WHEN ?1 IS NULL THEN 1 ELSE EXISTS ("                                                    \
    " SELECT 1 FROM puzzle_case AS c"                                                              \
    " CROSS JOIN input_case AS ic ON ic.case_id = c.id"                                            \
    " CROSS JOIN input AS i ON i.id = ic.input_id"                                                 \
    " WHERE c.job_id = job.id AND NOT c.done AND i.dataset = ?1 AND " PZ_LACKING(                  \
        "ic.wants") ") END"

/* For the memory ?2. A job with a priority of 0 has all its units, and needs none. */
#define TOO_LARGE "(priority > 0 AND table_memory + unit_memory > ?2)"
#define MISPLANNED "coalesce(memory_limit <> ?2, " TOO_LARGE ")"

/* The queue is read from an index. If a damaged row disagreed with it, the job's work would be
 * discarded and started again for ever. */
#define ROW_AGREES                                                                                 \
    "(SELECT j.state = 'pending' AND j.priority NOT NULL FROM job AS j WHERE j.id = job.id)"

/* The dataset is a column and not a condition, so that the stop is seen between foreign jobs. */
#define PENDING_JOBS                                                                               \
    "SELECT priority, id, kind, progress > 0 OR seconds > 0, " TOO_LARGE ", " MISPLANNED           \
    ", " ROW_AGREES ", " DATASET_WAITS ", "                                                        \
    "iif(estimated_for = ?3, unit_count, 0), estimate, table_memory, unit_memory, job_bytes, "     \
    "case_bytes, serial FROM job WHERE state = 'pending'"
enum { PRIORITY, ID, KIND, STARTED, IS_TOO_LARGE, IS_MISPLANNED, AGREES, WAITS, ESTIMATE };

static pz_queued_job decode(const pz_rows *rows) {
    const char *kind = pz_rows_text(rows, KIND);
    return (pz_queued_job){
        .position = {pz_rows_real(rows, PRIORITY), pz_rows_integer(rows, ID)},
        .kind = kind ? pz_job_kind_named(kind) : NULL,
        .started = pz_rows_integer(rows, STARTED),
        .too_large = pz_rows_integer(rows, IS_TOO_LARGE),
        .misplanned = pz_rows_integer(rows, IS_MISPLANNED),
        .estimate = {.units = (uint64_t)pz_rows_integer(rows, ESTIMATE),
                     .seconds = pz_rows_real(rows, ESTIMATE + 1),
                     .table_memory = (uint64_t)pz_rows_integer(rows, ESTIMATE + 2),
                     .unit_memory = (uint64_t)pz_rows_integer(rows, ESTIMATE + 3),
                     .total_bytes = (uint64_t)pz_rows_integer(rows, ESTIMATE + 4),
                     .case_bytes = (uint64_t)pz_rows_integer(rows, ESTIMATE + 5),
                     .serial = pz_rows_integer(rows, ESTIMATE + 6)}};
}

static pz_status walk_rows(pz_store *store, pz_rows rows, pz_queue_walk *walk, pz_error *error) {
    while (!walk->ended && pz_rows_next(&rows)) {
        const pz_queued_job job = decode(&rows);
        PZ_TRY(pz_stop_check(walk->stop, error));
        if (!pz_rows_integer(&rows, AGREES))
            return pz_store_damaged(store, "the queue of jobs", error);
        if (pz_rows_integer(&rows, WAITS))
            PZ_TRY(walk->visit(walk, &job, error));
    }
    return pz_rows_end(&rows, error);
}

/* Two statements, since SQLite would not seek by id within a long run of equal priorities. */
pz_status pz_store_walk_queue(pz_store *store, pz_queue_position after, pz_queue_walk *walk,
                              pz_error *error) {
    static const char equal[] = PENDING_JOBS " AND priority = ?4 AND id > ?5 ORDER BY id";
    static const char costlier[] = PENDING_JOBS " AND priority > ?4 ORDER BY priority, id";
    pz_name source;
    PZ_TRY(pz_estimate_source(&source, error));
    const pz_cell cells[] = {PZ_TEXT(walk->dataset), PZ_INTEGER(pz_store_memory(store)),
                             PZ_TEXT(source.text), PZ_REAL(after.id ? after.priority : -INFINITY),
                             PZ_INTEGER(after.id)};
    PZ_TRY(walk_rows(store, pz_store_select(store, equal, (pz_values){cells, 5}), walk, error));
    return walk_rows(store, pz_store_select(store, costlier, (pz_values){cells, 4}), walk, error);
}

pz_status pz_store_stale_jobs(pz_store *store, pz_ids *jobs, pz_error *error) {
    pz_name source;
    PZ_TRY(pz_estimate_source(&source, error));
    return pz_store_ids(store,
                        "SELECT id FROM job WHERE " PZ_JOB_QUEUED
                        " AND (estimated_for IS NOT ?1 OR " MISPLANNED ") ORDER BY priority DESC",
                        PZ_VALUES(PZ_TEXT(source.text), PZ_INTEGER(pz_store_memory(store))), jobs,
                        error);
}

pz_status pz_store_queue_version(pz_store *store, pz_queue_version *version, pz_error *error) {
    PZ_TRY(pz_store_integer(store, "SELECT max(id) FROM job", PZ_NO_VALUES, &version->newest_job,
                            error));
    return pz_store_integer(store, "PRAGMA data_version", PZ_NO_VALUES, &version->foreign_writes,
                            error);
}

pz_status pz_store_job_pending(pz_store *store, int64_t job_id, bool *pending, pz_error *error) {
    int64_t found;
    PZ_TRY(pz_store_integer(store, "SELECT " PZ_JOB_QUEUED " FROM job WHERE id = ?",
                            PZ_VALUES(PZ_INTEGER(job_id)), &found, error));
    *pending = found != 0;
    return PZ_OK;
}

pz_status pz_store_any_pending(pz_store *store, bool *pending, pz_error *error) {
    int64_t found;
    PZ_TRY(pz_store_integer(store, "SELECT 1 FROM job WHERE " PZ_JOB_QUEUED, PZ_NO_VALUES, &found,
                            error));
    *pending = found != 0;
    return PZ_OK;
}

pz_status pz_store_job_description(pz_store *store, int64_t job_id, pz_name *description,
                                   pz_error *error) {
    pz_rows rows = pz_store_select(store, "SELECT description FROM job WHERE id = ?",
                                   PZ_VALUES(PZ_INTEGER(job_id)));
    const char *text = pz_rows_next(&rows) ? pz_rows_text(&rows, 0) : NULL;
    snprintf(description->text, sizeof description->text, "%s", text ? text : "a job");
    return pz_rows_end(&rows, error);
}

pz_status pz_store_last_case(pz_store *store, int64_t job_id, int64_t *case_id, pz_error *error) {
    return pz_store_integer(store, "SELECT max(id) FROM puzzle_case WHERE job_id = ?",
                            PZ_VALUES(PZ_INTEGER(job_id)), case_id, error);
}

pz_status pz_store_save_progress(pz_store *store, int64_t job_id, const pz_job_progress *progress,
                                 pz_error *error) {
    return pz_store_execute(store,
                            "UPDATE job SET progress = ?, seconds = ?, version = ?, kernel = "
                            "coalesce(?, kernel), host = coalesce(?, host) WHERE id = ?",
                            PZ_VALUES(PZ_REAL(progress->progress), PZ_REAL(progress->seconds),
                                      PZ_TEXT(PZ_VERSION), PZ_TEXT(progress->kernel),
                                      PZ_TEXT(progress->host), PZ_INTEGER(job_id)),
                            error);
}

pz_status pz_store_fail_job(pz_store *store, int64_t job_id, const char *reason, pz_error *error) {
    return pz_store_execute(store, "UPDATE job SET state = 'failed', error = ? WHERE id = ?",
                            PZ_VALUES(PZ_TEXT(reason), PZ_INTEGER(job_id)), error);
}

pz_status pz_store_retry_failed(pz_store *store, const char *dataset, pz_error *error) {
    return pz_store_execute(
        store,
        "UPDATE job SET state = 'pending', error = NULL WHERE state = 'failed' AND " DATASET_WAITS,
        PZ_VALUES(PZ_TEXT(dataset)), error);
}

pz_status pz_store_count_left(pz_store *store, const char *dataset, pz_left_jobs *left,
                              pz_error *error) {
    pz_rows rows =
        pz_store_select(store,
                        "SELECT total(state = 'failed'), total(state = 'pending'), "
                        "max((state = 'pending') * (table_memory + unit_memory)) FROM job "
                        "WHERE state IN ('failed', 'pending') AND (state = 'failed' OR " TOO_LARGE
                        ") AND " DATASET_WAITS,
                        PZ_VALUES(PZ_TEXT(dataset), PZ_INTEGER(pz_store_memory(store))));
    if (pz_rows_next(&rows))
        *left =
            (pz_left_jobs){(uint64_t)pz_rows_integer(&rows, 0), (uint64_t)pz_rows_integer(&rows, 1),
                           (uint64_t)pz_rows_integer(&rows, 2)};
    return pz_rows_end(&rows, error);
}

pz_status pz_store_invested_seconds(pz_store *store, bool parked, double *seconds,
                                    pz_error *error) {
    pz_rows rows = pz_store_select(store,
                                   "SELECT total(seconds) FROM unit WHERE NOT ? OR job_id IN "
                                   "(SELECT id FROM job WHERE " PZ_JOB_PARKED ")",
                                   PZ_VALUES(PZ_INTEGER(parked)));
    *seconds = pz_rows_next(&rows) ? pz_rows_real(&rows, 0) : 0;
    return pz_rows_end(&rows, error);
}

pz_status pz_store_free_space(pz_store *store, double *bytes, pz_error *error) {
    int64_t inside;
    PZ_TRY(pz_store_integer(
        store, "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size",
        PZ_NO_VALUES, &inside, error));
    struct statvfs disk;
    PZ_AUTO_FREE char *path = pz_xstrdup(pz_store_path(store)); /* a dry run may have no file */
    const bool known =
        (statvfs(path, &disk) == 0 || statvfs(dirname(path), &disk) == 0) && disk.f_blocks > 0;
    *bytes = known ? (double)inside + (double)disk.f_bavail * (double)disk.f_frsize : INFINITY;
    return PZ_OK;
}
