#include "store/tables/queue.h"

#include <math.h>
#include <sys/statvfs.h>

#include "base/memory.h"
#include "store/statement.h"
/* Whether dataset ?1, or any if it is NULL, waits on the row of `job`. A case may wait for the sake
 * of another dataset's wants alone, so each input's own wants are compared with what is known. */
#define DATASET_WAITS                                                                              \
    "CASE WHEN ?1 IS NULL THEN 1 ELSE EXISTS ("                                                    \
    " SELECT 1 FROM puzzle_case AS c"                                                              \
    " CROSS JOIN input_case AS ic ON ic.case_id = c.id"                                            \
    " CROSS JOIN input AS i ON i.id = ic.input_id"                                                 \
    " WHERE c.job_id = job.id AND NOT c.done AND i.dataset = ?1"                                   \
    "   AND (ic.wants & 1 AND c.first IS NULL OR ic.wants & 2 AND c.solutions IS NULL"             \
    "        OR ic.wants & 12)) END"

/* The cheapest job goes first, but a list waits for the jobs of up to a minute more: a count gives
 * many results at once, and must not wait behind thousands of short lists. The index
 * job_by_priority has the same expression. */
#define PRIORITY "estimate + 60 * (substr(kind, -5) = '-list')"

/* The dataset is a column and not a condition, so that the stop is seen between foreign jobs. */
#define PENDING_JOBS                                                                               \
    "SELECT " PRIORITY ", id, progress > 0, " DATASET_WAITS " FROM job WHERE state = 'pending'"

static pz_status walk_rows(pz_rows rows, pz_queue_walk *walk, pz_error *error) {
    pz_status status = PZ_OK;
    while (status == PZ_OK && !walk->ended && pz_rows_next(&rows)) {
        const pz_queued_job job = {.position = {pz_rows_real(&rows, 0), pz_rows_integer(&rows, 1)},
                                   .started = pz_rows_integer(&rows, 2)};
        status = pz_stop_check(walk->stop, error);
        if (status == PZ_OK && pz_rows_integer(&rows, 3))
            status = walk->visit(walk, &job, error);
    }
    const pz_status ending = pz_rows_end(&rows, error);
    return ending != PZ_OK ? ending : status;
}

/* Two statements, since SQLite would not seek by id within a long run of equal priorities. */
pz_status pz_store_walk_queue(pz_store *store, pz_queue_position after, pz_queue_walk *walk,
                              pz_error *error) {
    static const char equal[] = PENDING_JOBS " AND " PRIORITY " = ?2 AND id > ?3 ORDER BY id";
    static const char costlier[] = PENDING_JOBS " AND " PRIORITY " > ?2 ORDER BY " PRIORITY ", id";
    const pz_cell cells[] = {PZ_TEXT(walk->dataset), PZ_REAL(after.id ? after.priority : -INFINITY),
                             PZ_INTEGER(after.id)};
    PZ_TRY(walk_rows(pz_store_select(store, equal, (pz_values){cells, 3}), walk, error));
    return walk_rows(pz_store_select(store, costlier, (pz_values){cells, 2}), walk, error);
}

pz_status pz_store_queue_version(pz_store *store, pz_queue_version *version, pz_error *error) {
    PZ_TRY(pz_store_integer(store, "SELECT max(id) FROM job", PZ_NO_VALUES, &version->newest_job,
                            error));
    return pz_store_integer(store, "PRAGMA data_version", PZ_NO_VALUES, &version->foreign_writes,
                            error);
}

pz_status pz_store_job_pending(pz_store *store, int64_t job_id, bool *pending, pz_error *error) {
    int64_t found;
    PZ_TRY(pz_store_integer(store, "SELECT state = 'pending' FROM job WHERE id = ?",
                            PZ_VALUES(PZ_INTEGER(job_id)), &found, error));
    *pending = found != 0;
    return PZ_OK;
}

pz_status pz_store_any_pending(pz_store *store, bool *pending, pz_error *error) {
    int64_t found;
    PZ_TRY(pz_store_integer(store, "SELECT 1 FROM job WHERE state = 'pending'", PZ_NO_VALUES,
                            &found, error));
    *pending = found != 0;
    return PZ_OK;
}

pz_status pz_store_job_description(pz_store *store, int64_t job_id, char **description,
                                   pz_error *error) {
    pz_rows rows = pz_store_select(store, "SELECT description FROM job WHERE id = ?",
                                   PZ_VALUES(PZ_INTEGER(job_id)));
    const char *text = pz_rows_next(&rows) ? pz_rows_text(&rows, 0) : NULL;
    *description = pz_xstrdup(text ? text : "a job");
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

pz_status pz_store_count_failed(pz_store *store, const char *dataset, uint64_t *count,
                                pz_error *error) {
    return pz_store_integer(store,
                            "SELECT count(*) FROM job WHERE state = 'failed' AND " DATASET_WAITS,
                            PZ_VALUES(PZ_TEXT(dataset)), (int64_t *)count, error);
}

pz_status pz_store_invested_seconds(pz_store *store, double *seconds, pz_error *error) {
    pz_rows rows = pz_store_select(store, "SELECT total(seconds) FROM unit", PZ_NO_VALUES);
    *seconds = pz_rows_next(&rows) ? pz_rows_real(&rows, 0) : 0;
    return pz_rows_end(&rows, error);
}

pz_status pz_store_free_space(pz_store *store, double *bytes, pz_error *error) {
    int64_t inside;
    PZ_TRY(pz_store_integer(
        store, "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size",
        PZ_NO_VALUES, &inside, error));
    struct statvfs disk;
    const bool known = statvfs(pz_store_path(store), &disk) == 0 && disk.f_blocks > 0;
    *bytes = known ? (double)inside + (double)disk.f_bavail * (double)disk.f_frsize : INFINITY;
    return PZ_OK;
}
