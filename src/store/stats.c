#include "store/stats.h"

#include "puzzles/puzzle.h"
#include "store/statement.h"

enum { MAX_COLUMNS = 6 };

typedef struct {
    const char *columns[MAX_COLUMNS];
    size_t count;
    const char *sql; /* whose ?1 is the most rows to give */
    int64_t max_rows;
} definition;

#define SHORTENED(text) "iif(length(" text ") > 80, substr(" text ", 1, 77) || '...', " text ")"

static const definition definitions[] = {
    [PZ_STATS_PUZZLES] = {{"puzzle", "pending", "running", "done", "failed"}, 5, NULL, 0},
    [PZ_STATS_DATASETS] = {{"dataset", "inputs", "cases", "pending", "done", "failed"},
                           6,
                           "SELECT i.dataset, count(DISTINCT i.id), count(c.id),"
                           " count(*) FILTER (WHERE NOT c.done AND j.state IS NOT 'failed'),"
                           " count(*) FILTER (WHERE c.done),"
                           " count(*) FILTER (WHERE j.state = 'failed') FROM input AS i"
                           " LEFT JOIN input_case AS ic ON ic.input_id = i.id"
                           " LEFT JOIN puzzle_case AS c ON c.id = ic.case_id"
                           " LEFT JOIN job AS j ON j.id = iif(c.done, NULL, c.job_id)"
                           " GROUP BY i.dataset LIMIT ?",
                           -1},
    [PZ_STATS_FAILURES] = {{"job_id", "description", "error"},
                           3,
                           "SELECT id, description, error FROM job WHERE state = 'failed'"
                           " ORDER BY estimate LIMIT ?",
                           PZ_MAX_EXAMPLES},
    [PZ_STATS_MISMATCHES] = {{"dataset", "name", "position", "puzzle", "expected", "actual"},
                             6,
                             "SELECT dataset, name, position, puzzle, " SHORTENED(
                                 "expected") ", " SHORTENED("actual") " FROM mismatches LIMIT ?",
                             PZ_MAX_EXAMPLES},
};

/* Counted here, since GROUP BY would sort millions of rows. */
static pz_status add_puzzles(pz_store *store, bool current, pz_table *table, pz_error *error) {
    enum { STATES = 4 };
    int64_t cases[PZ_PUZZLE_COUNT][STATES] = {{0}};
    pz_rows rows = pz_store_select(
        store,
        "SELECT puzzle, CASE WHEN done THEN 2"
        " WHEN job_id IN (SELECT id FROM job WHERE state = 'failed') THEN 3"
        " WHEN ? AND job_id IN (SELECT job_id FROM running_job) THEN 1 ELSE 0 END FROM puzzle_case",
        PZ_VALUES(PZ_INTEGER(current)));
    while (pz_rows_next(&rows))
        for (size_t i = 0; i < PZ_PUZZLE_COUNT; i++)
            if (pz_bytes_equal(pz_rows_bytes(&rows, 0), PZ_TEXT(pz_puzzles[i]->name).bytes))
                cases[i][pz_rows_integer(&rows, 1)]++;
    PZ_TRY(pz_rows_end(&rows, error));
    for (size_t i = 0; i < PZ_PUZZLE_COUNT; i++) {
        pz_cell cells[1 + STATES] = {PZ_TEXT(pz_puzzles[i]->name)};
        for (size_t state = 0; state < STATES; state++)
            cells[1 + state] = PZ_INTEGER(cases[i][state]);
        PZ_TRY(pz_table_add(table, cells, error));
    }
    return PZ_OK;
}

static pz_status add_rows(pz_store *store, const definition *stats, pz_table *table,
                          pz_error *error) {
    pz_status status = PZ_OK;
    pz_rows rows = pz_store_select(store, stats->sql, PZ_VALUES(PZ_INTEGER(stats->max_rows)));
    while (status == PZ_OK && pz_rows_next(&rows)) {
        pz_cell cells[MAX_COLUMNS];
        for (int i = 0; i < (int)stats->count; i++)
            cells[i] = sqlite3_column_type(rows.statement, i) == SQLITE_INTEGER
                           ? PZ_INTEGER(pz_rows_integer(&rows, i))
                           : PZ_TEXT(pz_rows_text(&rows, i));
        status = pz_table_add(table, cells, error);
    }
    PZ_TRY(pz_rows_end(&rows, error));
    return status;
}

pz_status pz_store_write_stats(pz_store *store, pz_stats_table stats, bool current,
                               pz_table_format format, FILE *out, pz_error *error) {
    const definition *chosen = &definitions[stats];
    pz_table *table;
    PZ_TRY(pz_table_open(out, format, chosen->columns, chosen->count, true, &table, error));
    pz_status status = chosen->sql ? add_rows(store, chosen, table, error)
                                   : add_puzzles(store, current, table, error);
    if (status == PZ_OK)
        status = pz_table_finish(table, error);
    pz_table_free(table);
    return status;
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

pz_status pz_store_count_inputs(pz_store *store, uint64_t *count, pz_error *error) {
    return pz_store_integer(store, "SELECT count(*) FROM input", PZ_NO_VALUES, (int64_t *)count,
                            error);
}
