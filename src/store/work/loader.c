#include "store/work/loader.h"

#include <stdlib.h>

#include "base/memory.h"
#include "store/tables/case_row.h"
#include "store/work/gc.h"
#include "store/work/plan.h"
#include "store/work/replan_cases.h"

/* Cases are planned in batches, so that one job can serve many; this bounds a batch's memory. */
enum { MAX_UNPLANNED = 1 << 18 };

struct pz_loader {
    pz_store *store;
    int64_t input_id;
    uint64_t seed, position; /* of that input */
    uint64_t new_cases;
    int64_t last_id[PZ_PUZZLE_COUNT]; /* 0 until it is needed */
    pz_records unplanned;             /* not done, and with no job yet */
    bool wants_grew;                  /* in the row of one of those, since it was put there */
    pz_ids waiting;                   /* cases that were added again before they were done */
    pz_ids replaced;                  /* the cases of replaced inputs */
};

pz_loader *pz_loader_new(pz_store *store) {
    pz_loader *loader = pz_xcalloc(1, sizeof *loader);
    loader->store = store;
    loader->unplanned = pz_records_empty();
    return loader;
}

void pz_loader_free(pz_loader *loader) {
    if (!loader)
        return;
    pz_records_free(&loader->unplanned);
    pz_ids_free(&loader->waiting);
    pz_ids_free(&loader->replaced);
    free(loader);
}

pz_status pz_loader_remove_input(pz_loader *loader, int64_t input_id, pz_error *error) {
    return pz_store_remove_input(loader->store, input_id, &loader->replaced, error);
}

pz_status pz_loader_begin(pz_loader *loader, pz_input *input, pz_error *error) {
    PZ_TRY(pz_store_insert_input(loader->store, input, error));
    pz_loader_resume(loader, input);
    return PZ_OK;
}

void pz_loader_resume(pz_loader *loader, const pz_input *input) {
    loader->input_id = input->id;
    loader->seed = pz_input_seed(input);
    loader->position = 0;
}

static pz_status plan_unplanned(pz_loader *loader, pz_error *error) {
    pz_records *records = &loader->unplanned;
    for (size_t i = 0; i < records->count && loader->wants_grew; i++) {
        int64_t wants;
        PZ_TRY(pz_store_integer(loader->store, "SELECT wants FROM puzzle_case WHERE id = ?",
                                PZ_VALUES(PZ_INTEGER(records->items[i].id)), &wants, error));
        records->items[i].wants = (uint32_t)wants;
    }
    loader->wants_grew = false;
    PZ_TRY(pz_store_plan(loader->store, records, error));
    pz_records_free(records);
    PZ_TRY(pz_store_replan_cases(loader->store, &loader->waiting, error));
    pz_ids_free(&loader->waiting);
    return PZ_OK;
}

/* A case that waits on a job needs no plan for the new wants: its next one will see them. */
static pz_status add_wants(pz_loader *loader, pz_record *record, uint32_t wants, pz_error *error) {
    const bool was_done = pz_record_done(record);
    if (!was_done)
        pz_ids_add(&loader->waiting, record->id);
    if ((record->wants | wants) == record->wants)
        return PZ_OK;
    record->wants |= wants;
    PZ_TRY(pz_case_row_save(loader->store, record, error));
    loader->wants_grew |= !was_done;
    if (was_done && !pz_record_done(record))
        pz_records_take(&loader->unplanned, record);
    return PZ_OK;
}

static pz_status update_case(pz_loader *loader, const pz_case *key, uint32_t wants, int64_t *id,
                             pz_error *error) {
    pz_record record = {0};
    bool valid;
    pz_status status = pz_case_row_find(loader->store, key, &record, &valid, error);
    if (status == PZ_OK)
        status = valid && record.id ? add_wants(loader, &record, wants, error)
                                    : pz_case_damaged(loader->store, &record, error);
    *id = record.id;
    pz_result_free(&record.result);
    return status;
}

static pz_status find_last_id(pz_store *store, const pz_puzzle *puzzle, int64_t *id,
                              pz_error *error) {
    return pz_store_integer(
        store,
        "SELECT coalesce(max(id), ?1) FROM puzzle_case "
        "WHERE id > ?1 AND id < ?1 + (1 << ?2)",
        PZ_VALUES(PZ_INTEGER(pz_puzzle_id_base(puzzle)), PZ_INTEGER(PZ_CASE_ID_BITS)), id, error);
}

pz_status pz_loader_add_case(pz_loader *loader, const pz_case *key, uint32_t wants, int64_t *id,
                             pz_error *error) {
    if (loader->unplanned.count + loader->waiting.count >= MAX_UNPLANNED)
        PZ_TRY(plan_unplanned(loader, error));
    int64_t *last_id = &loader->last_id[key->puzzle->number];
    if (*last_id == 0)
        PZ_TRY(find_last_id(loader->store, key->puzzle, last_id, error));
    const pz_record record = {.key = *key, .wants = wants, .id = *last_id + 1};
    bool inserted;
    PZ_TRY(pz_case_row_insert(loader->store, &record, &inserted, error));
    if (!inserted)
        return update_case(loader, key, wants, id, error);
    *id = ++*last_id;
    loader->new_cases++;
    *pz_records_add(&loader->unplanned) = record;
    return PZ_OK;
}

pz_status pz_loader_put(pz_loader *loader, const pz_case *key, const pz_input_case *row,
                        pz_error *error) {
    pz_record record = {.key = *key};
    PZ_TRY(pz_loader_add_case(loader, key, row->wants, &record.id, error));
    return pz_input_case_insert(loader->store, loader->input_id, loader->seed, row, &record, error);
}

pz_status pz_loader_add(pz_loader *loader, const pz_case *key, uint32_t wants,
                        const pz_given_answer *given_answer, pz_error *error) {
    const pz_input_case row = {++loader->position, wants,
                               given_answer ? *given_answer : (pz_given_answer){0}};
    return pz_loader_put(loader, key, &row, error);
}

pz_status pz_loader_finish(pz_loader *loader, uint64_t *new_cases, pz_error *error) {
    PZ_TRY(plan_unplanned(loader, error));
    *new_cases = loader->new_cases;
    PZ_TRY(
        pz_store_gc(loader->store, &loader->replaced, PZ_KEEP_RESULTS, &(pz_gc_summary){0}, error));
    pz_ids_free(&loader->replaced);
    return PZ_OK;
}
