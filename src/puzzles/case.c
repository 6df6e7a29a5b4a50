#include "puzzles/case.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "puzzles/puzzle.h"

static pz_status take_case(pz_case_sink *sink, const pz_case *key, uint32_t wants,
                           pz_error *error) {
    pz_records *records = (pz_records *)sink;
    if (records->count >= PZ_MAX_CASES)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "more than the limit of 10,000,000 cases; split the work into parts");
    *pz_records_add(records) = (pz_record){.key = *key, .wants = wants};
    return PZ_OK;
}

pz_records pz_records_empty(void) {
    return (pz_records){.sink = {take_case}};
}

pz_record *pz_records_add(pz_records *records) {
    records->items = pz_grow(records->items, records->count, &records->capacity, sizeof(pz_record));
    pz_record *record = &records->items[records->count++];
    *record = (pz_record){0};
    return record;
}

void pz_records_take(pz_records *records, pz_record *record) {
    *pz_records_add(records) = *record;
    record->result = (pz_result){0};
}

pz_record **pz_records_pointers(const pz_records *records) {
    pz_record **pointers = pz_xcalloc(records->count, sizeof(pz_record *));
    for (size_t i = 0; i < records->count; i++)
        pointers[i] = &records->items[i];
    return pointers;
}

void pz_records_free(pz_records *records) {
    for (size_t i = 0; i < records->count; i++)
        pz_result_free(&records->items[i].result);
    free(records->items);
    *records = pz_records_empty();
}

bool pz_case_equal(const pz_case *a, const pz_case *b) {
    return a->puzzle == b->puzzle && a->m == b->m && a->n == b->n && a->k == b->k &&
           a->board.knights == b->board.knights && a->board.pawns == b->board.pawns &&
           a->board.queen == b->board.queen && a->board.bishop == b->board.bishop;
}

uint64_t pz_case_hash(const pz_case *key) {
    const pz_tour_board *board = &key->board;
    const uint64_t words[] = {
        key->puzzle->number,
        (uint64_t)key->m << 32 | key->n,
        key->k,
        board->knights,
        board->pawns,
        (uint64_t)board->queen << 8 | board->bishop,
    };
    uint64_t hash = 0;
    for (size_t i = 0; i < PZ_COUNT_OF(words); i++)
        hash = pz_mix(hash + words[i] + 1);
    return hash;
}

bool pz_record_done(const pz_record *record) {
    const pz_result *result = &record->result;
    if ((record->wants & PZ_WANT_FIRST) && !result->first)
        return false;
    if ((record->wants & ~(uint32_t)PZ_WANT_FIRST) && !result->solutions)
        return false;
    const pz_list_support *lists = record->key.puzzle->lists;
    return result->listed || !lists || !lists->wanted(record);
}

void pz_record_describe(const pz_record *record, pz_buffer *text) {
    const pz_puzzle *puzzle = record->key.puzzle;
    if (record->id && !puzzle->select)
        pz_buffer_printf(text, "%s id=%" PRId64, puzzle->name, record->id);
    else
        puzzle->describe(&record->key, text);
}

uint32_t pz_result_extent(const pz_result *result) {
    return (uint32_t)((result->first != NULL) + (result->solutions != NULL) + result->listed);
}

uint32_t pz_result_wants(const pz_result *result) {
    return (result->first ? PZ_WANT_FIRST : 0U) | (result->solutions ? PZ_WANT_COUNT : 0U);
}

static pz_status compare_value(const char *what, const char *value, const char *other,
                               const char *source, pz_error *error) {
    if (!value || !other || strcmp(value, other) == 0)
        return PZ_OK;
    return PZ_FAIL(error, PZ_DISAGREES, "the %s is '%.400s', but %s gives '%.400s'", what, value,
                   source, other);
}

pz_status pz_result_compare(const pz_result *result, const pz_result *other, const char *source,
                            pz_error *error) {
    PZ_TRY(compare_value("answer", result->first, other->first, source, error));
    PZ_TRY(compare_value("count", result->solutions, other->solutions, source, error));
    return compare_value("distinct count", result->distinct, other->distinct, source, error);
}

void pz_result_free(pz_result *result) {
    free(result->first);
    free(result->solutions);
    free(result->distinct);
    *result = (pz_result){0};
}

void pz_given_answer_free(pz_given_answer *given_answer) {
    free(given_answer->first);
    free(given_answer->solutions);
    free(given_answer->wrong_board);
    free(given_answer->right_board);
    free(given_answer->list_fault);
    *given_answer = (pz_given_answer){0};
}
