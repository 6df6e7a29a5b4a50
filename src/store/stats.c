#include "store/stats.h"

#include <string.h>

#include "puzzles/puzzle.h"

/* Counted here, since GROUP BY would sort millions of rows. */
pz_status pz_store_count_states(pz_store *store, bool current, pz_case_counts *counts,
                                pz_error *error) {
    memset(counts, 0, PZ_PUZZLE_COUNT * sizeof *counts);
    pz_rows rows = pz_store_select(
        store,
        "SELECT puzzle, CASE WHEN done THEN 2"
        " WHEN job_id IN (SELECT id FROM job WHERE state = 'failed') THEN 3"
        " WHEN ? AND job_id IN (SELECT job_id FROM running_job) THEN 1 ELSE 0 END FROM puzzle_case",
        PZ_VALUES(PZ_INTEGER(current)));
    while (pz_rows_next(&rows))
        for (size_t i = 0; i < PZ_PUZZLE_COUNT; i++) {
            uint64_t *states[] = {&counts[i].pending, &counts[i].running, &counts[i].done,
                                  &counts[i].failed};
            if (pz_bytes_equal(pz_rows_bytes(&rows, 0), PZ_TEXT(pz_puzzles[i]->name).bytes))
                ++*states[pz_rows_integer(&rows, 1)];
        }
    return pz_rows_end(&rows, error);
}

/* The cases of an input that wait on a job in this state. They are not read if no job is in it. */
#define WAITING_CASES(state)                                                                       \
    "iif(EXISTS (SELECT 1 FROM job WHERE state = '" state "'), (SELECT count(*) FROM input_case"   \
    " CROSS JOIN puzzle_case AS c ON c.id = case_id CROSS JOIN job ON job.id = c.job_id"           \
    " WHERE input_id = input.id AND NOT done AND state = '" state "'), 0) AS " state
#define PENDING_AND_FAILED WAITING_CASES("pending") ", " WAITING_CASES("failed")

#define SHORTENED(text)                                                                            \
    "iif(?1 >= 0 AND length(" text ") > 80, substr(" text ", 1, 77) || '...', " text ") AS " text
#define EXPECTED_AND_ACTUAL SHORTENED("expected") ", " SHORTENED("actual")

/* A negative `limit` gives every row, in full. */
static pz_rows select_stats(pz_store *store, pz_stats_table stats, int64_t limit) {
    static const char mismatches[] =
        "SELECT dataset, name, position, puzzle, " EXPECTED_AND_ACTUAL " FROM mismatches LIMIT ?1";
    static const char datasets[] =
        "WITH i AS MATERIALIZED (SELECT dataset, cases, " PENDING_AND_FAILED " FROM input)"
        " SELECT dataset, count(*) AS inputs, sum(cases) AS cases, sum(pending) AS pending,"
        " sum(cases - pending - failed) AS done, sum(failed) AS failed"
        " FROM i GROUP BY dataset LIMIT ?";
    static const char *const queries[] = {
        [PZ_STATS_DATASETS] = datasets,
        [PZ_STATS_FAILURES] = "SELECT id AS job_id, description, error FROM job WHERE state = "
                              "'failed' ORDER BY estimate LIMIT ?",
        [PZ_STATS_MISMATCHES] = mismatches,
        [PZ_STATS_TOO_LARGE] =
            "SELECT id AS job_id, description, error AS reason FROM job "
            "WHERE state = 'pending' AND error NOT NULL ORDER BY priority LIMIT ?",
    };
    return pz_store_select(store, queries[stats], PZ_VALUES(PZ_INTEGER(limit)));
}

pz_rows pz_store_select_stats(pz_store *store, pz_stats_table stats) {
    return select_stats(store, stats, -1);
}

pz_rows pz_store_select_brief_stats(pz_store *store, pz_stats_table stats) {
    return select_stats(store, stats, stats == PZ_STATS_DATASETS ? -1 : PZ_MAX_EXAMPLES);
}

#define FINISHED_SINCE                                                                             \
    "FROM job WHERE state = 'done' AND finished_at >= strftime('%Y-%m-%dT%H:%M:%SZ', ?1, "         \
    "'unixepoch')"

pz_status pz_store_sum_finished(pz_store *store, double since, pz_finished_totals *totals,
                                pz_error *error) {
    pz_rows rows = pz_store_select(store, "SELECT count(*), total(seconds) " FINISHED_SINCE,
                                   PZ_VALUES(PZ_INTEGER(since)));
    if (pz_rows_next(&rows))
        *totals = (pz_finished_totals){(uint64_t)pz_rows_integer(&rows, 0), pz_rows_real(&rows, 1)};
    return pz_rows_end(&rows, error);
}

pz_status pz_store_finished_since(pz_store *store, const pz_record *record, double since,
                                  bool *recent, pz_error *error) {
    int64_t found = 0;
    const pz_status status = pz_store_integer(
        store, "SELECT 1 " FINISHED_SINCE " AND id IN (?2, ?3)",
        PZ_VALUES(PZ_INTEGER(since), PZ_INTEGER(record->job_id), PZ_INTEGER(record->count_job_id)),
        &found, error);
    *recent = found != 0;
    return status;
}

/* Counts are decimal text, so the longer one is the larger. A first solution whose case has gone on
 * to its count is left out. */
#define CASES_OF_JOB "FROM puzzle_case WHERE count_job_id = job.id OR job_id = job.id AND done"
#define LARGEST_FIRST "ORDER BY length(largest_count) DESC, largest_count DESC, seconds DESC"

pz_rows pz_store_select_finished(pz_store *store, double since) {
    return pz_store_select(
        store,
        "WITH finished AS MATERIALIZED (SELECT id, puzzle, description, seconds, finished_at, "
        "(SELECT count(*) " CASES_OF_JOB ") AS cases,"
        " (SELECT counted FROM (SELECT iif(kind_produces(job.kind) & ?3,"
        " distinct_solutions, solutions) AS counted " CASES_OF_JOB ")"
        " ORDER BY length(counted) DESC, counted DESC) AS largest_count " FINISHED_SINCE ")"
        " SELECT id AS job_id, description, cases, largest_count, seconds, finished_at FROM "
        "(SELECT *,"
        " row_number() OVER (PARTITION BY puzzle " LARGEST_FIRST ") AS by_count,"
        " row_number() OVER (PARTITION BY puzzle ORDER BY seconds DESC) AS by_cost FROM finished "
        "WHERE cases > 0)"
        " WHERE by_count <= ?2 OR by_cost <= ?2 AND seconds >= 1 " LARGEST_FIRST,
        PZ_VALUES(PZ_INTEGER(since), PZ_INTEGER(PZ_MAX_FINISHED_EACH),
                  PZ_INTEGER(PZ_WANT_DISTINCT)));
}

pz_status pz_store_count_mismatches(pz_store *store, const char *dataset, uint64_t *count,
                                    pz_error *error) {
    return pz_store_integer(store,
                            "SELECT count(*) FROM mismatches WHERE ?1 IS NULL OR dataset = ?1",
                            PZ_VALUES(PZ_TEXT(dataset)), (int64_t *)count, error);
}

pz_status pz_store_count_input_mismatches(pz_store *store, const pz_input *input, uint64_t *count,
                                          pz_error *error) {
    return pz_store_integer(store, "SELECT count(*) FROM mismatches WHERE dataset = ? AND name = ?",
                            PZ_VALUES(PZ_TEXT(input->dataset), PZ_TEXT(input->name)),
                            (int64_t *)count, error);
}

pz_status pz_store_count_too_large(pz_store *store, uint64_t *count, pz_error *error) {
    return pz_store_integer(store, "SELECT count(error) FROM job WHERE state = 'pending'",
                            PZ_NO_VALUES, (int64_t *)count, error);
}

pz_status pz_store_count_inputs(pz_store *store, uint64_t *count, pz_error *error) {
    return pz_store_integer(store, "SELECT count(*) FROM input", PZ_NO_VALUES, (int64_t *)count,
                            error);
}
