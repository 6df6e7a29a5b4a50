#include "store/tables/records.h"

#include <inttypes.h>
#include <sys/param.h>

#include "base/memory.h"
#include "puzzles/selection.h"
#include "store/tables/case_row.h"
#include "store/tables/input_case.h"

/* A cache of the last job read: neighbouring records mostly share their job. */
typedef struct {
    int64_t id;
    bool failed;
    double seconds;
} job_info;

static pz_status read_job_info(pz_store *store, int64_t id, job_info *info, pz_error *error) {
    if (info->id == id)
        return PZ_OK;
    *info = (job_info){.id = id};
    pz_rows rows = pz_store_select(store, "SELECT state = 'failed', seconds FROM job WHERE id = ?",
                                   PZ_VALUES(PZ_INTEGER(id)));
    if (pz_rows_next(&rows))
        *info = (job_info){id, pz_rows_integer(&rows, 0), pz_rows_real(&rows, 1)};
    return pz_rows_end(&rows, error);
}

static pz_status add_job_info(pz_store *store, pz_record *records, size_t count, pz_error *error) {
    job_info last = {0}, counting = {0};
    for (size_t i = 0; i < count; i++) {
        PZ_TRY(read_job_info(store, records[i].job_id, &last, error));
        PZ_TRY(read_job_info(store, records[i].count_job_id, &counting, error));
        records[i].failed = last.failed;
        records[i].seconds = counting.seconds;
    }
    return PZ_OK;
}

pz_status pz_store_find_record(pz_store *store, pz_record *record, pz_error *error) {
    bool valid;
    PZ_TRY(pz_case_row_find(store, &record->key, record, &valid, error));
    return valid ? add_job_info(store, record, 1, error) : pz_case_damaged(store, record, error);
}

static pz_status no_such_id(const pz_puzzle *puzzle, const pz_term *ids, pz_error *error) {
    if (ids->first == ids->last)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "no %s has id %" PRIu64 "; the view input_cases lists "
                       "the ids",
                       puzzle->name, ids->first);
    return PZ_FAIL(error, PZ_BAD_INPUT,
                   "no %s has an id from %" PRIu64 " to %" PRIu64 "; the view input_cases lists "
                   "the ids",
                   puzzle->name, ids->first, ids->last);
}

static pz_status check_id_selector(const pz_selector *selector, pz_error *error) {
    const char *name = selector->puzzle;
    for (pz_selector_key which = 0; which < PZ_KEY_COUNT; which++)
        if (which != PZ_KEY_ID && selector->values[which].count)
            return PZ_FAIL(error, PZ_BAD_INPUT, "%s takes no key '%s', only id: '%s id=1..5'", name,
                           pz_key_name(which), name);
    const pz_value *ids = &selector->values[PZ_KEY_ID];
    if (ids->count == 0)
        return PZ_FAIL(error, PZ_BAD_INPUT, "%s needs an id: '%s id=1..5'", name, name);
    const char *word = ids->terms[ids->count - 1].word;
    if (*word)
        return PZ_FAIL(error, PZ_BAD_INPUT, "id is '%s'; expected a number or a range", word);
    return PZ_OK;
}

/* An id outside the puzzle's range becomes the nearest unused one. */
static pz_cell row_id(const pz_puzzle *puzzle, uint64_t id) {
    return PZ_INTEGER(pz_puzzle_id_base(puzzle) + (int64_t)MIN(id, UINT64_C(1) << PZ_CASE_ID_BITS));
}

/* With `allow_damaged`, a damaged record is returned too. */
static pz_status select_by_id(pz_store *store, const pz_puzzle *puzzle, const pz_selector *selector,
                              bool allow_damaged, pz_records *records, pz_error *error) {
    PZ_TRY(check_id_selector(selector, error));
    const pz_value *ids = &selector->values[PZ_KEY_ID];
    for (const pz_term *term = ids->terms; term < ids->terms + ids->count; term++) {
        const size_t before = records->count;
        pz_rows rows = pz_store_select(
            store, PZ_SELECT_CASE "FROM puzzle_case AS c WHERE id BETWEEN ? AND ? ORDER BY id",
            PZ_VALUES(row_id(puzzle, term->first), row_id(puzzle, term->last)));
        while (pz_rows_next(&rows)) {
            pz_record *record = pz_records_add(records);
            if (!pz_case_row_decode(&rows, record) && !allow_damaged)
                return pz_case_damaged(store, record, error);
        }
        PZ_TRY(pz_rows_end(&rows, error));
        if (records->count == before)
            return no_such_id(puzzle, term, error);
    }
    return PZ_OK;
}

static pz_status select_records(pz_store *store, const pz_selector *selector, bool allow_damaged,
                                pz_records *records, pz_error *error) {
    const pz_puzzle *puzzle;
    PZ_TRY(pz_puzzle_named(selector->puzzle, &puzzle, error));
    if (!puzzle->select)
        return select_by_id(store, puzzle, selector, allow_damaged, records, error);
    const size_t start = records->count;
    PZ_TRY(pz_select_cases(selector, &records->sink, error));
    for (size_t i = start; i < records->count; i++) {
        pz_record *record = &records->items[i];
        const uint32_t wants = record->wants;
        bool valid;
        PZ_TRY(pz_case_row_find(store, &record->key, record, &valid, error));
        if (!valid && !allow_damaged)
            return pz_case_damaged(store, record, error);
        record->wants = wants;
    }
    return PZ_OK;
}

pz_status pz_store_select_records(pz_store *store, const pz_selector *selector, pz_records *records,
                                  pz_error *error) {
    const size_t start = records->count;
    PZ_TRY(select_records(store, selector, false, records, error));
    return add_job_info(store, records->items + start, records->count - start, error);
}

pz_status pz_store_select_any_records(pz_store *store, const pz_selector *selector,
                                      pz_records *records, pz_error *error) {
    return select_records(store, selector, true, records, error);
}

typedef struct {
    pz_store *store;
    pz_records *records;
} collector;

static pz_status collect(void *context, const pz_input_case *row, pz_record *record, bool valid,
                         pz_error *error) {
    const collector *work = context;
    if (!valid)
        return pz_case_damaged(work->store, record, error);
    record->wants = row->wants;
    pz_records_take(work->records, record);
    return PZ_OK;
}

pz_status pz_store_input_records(pz_store *store, const pz_input *input, pz_records *records,
                                 pz_error *error) {
    const size_t start = records->count;
    PZ_TRY(pz_input_cases_walk(store, input, collect, &(collector){store, records}, error));
    const size_t found = records->count - start;
    return found ? add_job_info(store, records->items + start, found, error) : PZ_OK;
}

pz_status pz_store_failure(pz_store *store, const pz_record *record, char **reason,
                           pz_error *error) {
    pz_rows rows = pz_store_select(store, "SELECT error FROM job WHERE id = ? AND error NOT NULL",
                                   PZ_VALUES(PZ_INTEGER(record->job_id)));
    *reason = pz_rows_next(&rows) ? pz_rows_copy(&rows, 0) : pz_xstrdup("no reason is recorded");
    return pz_rows_end(&rows, error);
}
