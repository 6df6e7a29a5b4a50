#include "store/tables/heartbeat.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "store/statement.h"

pz_activity *pz_bulletin_add(pz_bulletin *bulletin) {
    bulletin->jobs =
        pz_grow(bulletin->jobs, bulletin->count, &bulletin->capacity, sizeof(pz_activity));
    pz_activity *job = &bulletin->jobs[bulletin->count++];
    *job = (pz_activity){0};
    return job;
}

void pz_bulletin_free(pz_bulletin *bulletin) {
    free(bulletin->jobs);
    *bulletin = (pz_bulletin){0};
}

pz_status pz_store_post_bulletin(pz_store *store, const pz_bulletin *bulletin, pz_error *error) {
    PZ_TRY(pz_store_execute(
        store,
        "REPLACE INTO cruncher (id, pid, host, kernel, ranks, threads, started_at, stops_at,"
        " updated_at, seconds_left) VALUES (1, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        PZ_VALUES(PZ_INTEGER(bulletin->pid), PZ_TEXT(bulletin->host), PZ_TEXT(bulletin->kernel),
                  PZ_INTEGER(bulletin->ranks), PZ_INTEGER(bulletin->threads),
                  PZ_REAL(bulletin->started_at), PZ_REAL(bulletin->stops_at),
                  PZ_REAL(bulletin->updated_at), PZ_REAL(bulletin->seconds_left)),
        error));
    PZ_TRY(pz_store_execute(store, "DELETE FROM running_job", PZ_NO_VALUES, error));
    for (size_t i = 0; i < bulletin->count; i++) {
        const pz_activity *job = &bulletin->jobs[i];
        PZ_TRY(pz_store_execute(
            store,
            "INSERT INTO running_job (job_id, threads, progress, rate, seconds_left)"
            " VALUES (?, ?, ?, ?, ?)",
            PZ_VALUES(PZ_INTEGER(job->job_id), PZ_INTEGER(job->threads), PZ_REAL(job->progress),
                      PZ_REAL(job->rate), PZ_REAL(job->seconds_left)),
            error));
    }
    return PZ_OK;
}

static void copy_name(char name[PZ_NAME_SIZE], const pz_rows *rows, int column) {
    const char *text = pz_rows_text(rows, column);
    snprintf(name, PZ_NAME_SIZE, "%s", text ? text : "");
}

static pz_status read_jobs(pz_store *store, pz_bulletin *bulletin, pz_error *error) {
    pz_rows rows = pz_store_select(
        store,
        "SELECT j.id, j.description, r.threads, r.progress, r.rate, r.seconds_left"
        " FROM running_job AS r CROSS JOIN job AS j ON j.id = r.job_id WHERE j.state = 'pending'"
        " ORDER BY r.threads DESC, j.estimate",
        PZ_NO_VALUES);
    while (pz_rows_next(&rows)) {
        pz_activity *job = pz_bulletin_add(bulletin);
        job->job_id = pz_rows_integer(&rows, 0);
        copy_name(job->description, &rows, 1);
        job->threads = (uint32_t)pz_rows_integer(&rows, 2);
        job->progress = pz_rows_real(&rows, 3);
        job->rate = pz_rows_real(&rows, 4);
        job->seconds_left = pz_rows_real(&rows, 5);
    }
    return pz_rows_end(&rows, error);
}

pz_status pz_store_read_bulletin(pz_store *store, int64_t pid, pz_bulletin *bulletin,
                                 pz_error *error) {
    pz_rows rows = pz_store_select(store,
                                   "SELECT host, kernel, ranks, threads, started_at, stops_at,"
                                   " updated_at, seconds_left FROM cruncher WHERE pid = ?",
                                   PZ_VALUES(PZ_INTEGER(pid)));
    bulletin->pid = pid;
    if (pz_rows_next(&rows)) {
        copy_name(bulletin->host, &rows, 0);
        copy_name(bulletin->kernel, &rows, 1);
        bulletin->ranks = (uint32_t)pz_rows_integer(&rows, 2);
        bulletin->threads = (uint32_t)pz_rows_integer(&rows, 3);
        bulletin->started_at = pz_rows_real(&rows, 4);
        bulletin->stops_at = pz_rows_real(&rows, 5);
        bulletin->updated_at = pz_rows_real(&rows, 6);
        bulletin->seconds_left = pz_rows_real(&rows, 7);
    }
    PZ_TRY(pz_rows_end(&rows, error));
    return bulletin->threads > 0 ? read_jobs(store, bulletin, error) : PZ_OK;
}
