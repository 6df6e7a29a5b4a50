#include "puzzles/puzzle.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/checksum.h"
#include "base/suggest.h"

pz_status pz_puzzle_named(const char *name, const pz_puzzle **puzzle, pz_error *error) {
    for (size_t i = 0; i < PZ_PUZZLE_COUNT; i++) {
        *puzzle = pz_puzzles[i];
        assert((*puzzle)->number == i);
        if (strcasecmp(name, (*puzzle)->name) == 0)
            return PZ_OK;
    }
    pz_error_set(error, "unknown puzzle '%s'", name);
    pz_error_expect(error, name, pz_puzzle_names);
    return PZ_BAD_INPUT;
}

const pz_puzzle *pz_puzzle_detect(const char *preview) {
    const pz_puzzle *best = NULL;
    int32_t best_score = 0;
    for (size_t i = 0; i < PZ_PUZZLE_COUNT; i++) {
        const int32_t score = pz_puzzles[i]->detect(preview);
        if (score > best_score) {
            best_score = score;
            best = pz_puzzles[i];
        }
    }
    return best;
}

static const pz_job_kind *find_kind(const char *name, const pz_puzzle **owner) {
    for (size_t i = 0; i < PZ_PUZZLE_COUNT; i++) {
        *owner = pz_puzzles[i];
        for (const pz_job_kind *const *kind = (*owner)->kinds; *kind; kind++)
            if (strcmp((*kind)->name, name) == 0)
                return *kind;
    }
    *owner = NULL;
    return NULL;
}

const pz_job_kind *pz_job_kind_named(const char *name) {
    const pz_puzzle *owner;
    return find_kind(name, &owner);
}

const pz_puzzle *pz_puzzle_of_kind(const pz_job_kind *kind) {
    const pz_puzzle *owner;
    find_kind(kind->name, &owner);
    return owner;
}

/* Words after the third count only up to the last that is not zero, so that raising PZ_BOARD_WORDS
 * changes no stored hash. */
uint64_t pz_case_hash(const pz_case *key) {
    uint64_t hash = pz_checksum_word(0, key->puzzle->number);
    hash = pz_checksum_word(hash, (uint64_t)key->m << 32 | key->n);
    hash = pz_checksum_word(hash, key->k);
    size_t words = PZ_BOARD_WORDS;
    while (words > 3 && key->board[words - 1] == 0)
        words--;
    for (size_t i = 0; i < words; i++)
        hash = pz_checksum_word(hash, key->board[i]);
    return hash;
}

uint32_t pz_record_missing(const pz_record *record) {
    const pz_list_support *lists = record->key.puzzle->lists;
    const bool lacks_list = lists && !record->result.listed && lists->wanted(record);
    return (pz_result_lacks(&record->result, record->wants) & ~(uint32_t)PZ_WANT_ANY_LIST) |
           (lacks_list ? PZ_WANT_ANY_LIST : 0);
}

uint32_t pz_record_known(const pz_record *record) {
    return pz_result_wants(&record->result) &
           (record->key.puzzle->distinct_wants | ~(uint32_t)PZ_WANT_DISTINCT);
}

uint32_t pz_case_closed_wants(const pz_case *key, uint32_t wants, pz_result *values) {
    pz_record closed = {.key = *key};
    if (key->puzzle->closed_form)
        key->puzzle->closed_form(&closed, wants);
    const uint32_t given = pz_result_wants(&closed.result);
    if (values)
        *values = closed.result;
    else
        pz_result_free(&closed.result);
    return given;
}

void pz_record_describe(const pz_record *record, pz_buffer *text) {
    const pz_puzzle *puzzle = record->key.puzzle;
    if (record->id && !puzzle->select)
        pz_buffer_printf(text, "%s id=%" PRId64, puzzle->name,
                         record->id - pz_puzzle_id_base(puzzle));
    else
        puzzle->describe(&record->key, text);
}

pz_status pz_record_verify(const pz_record *record, pz_chunk_source *chunks, pz_error *error) {
    const pz_case *key = &record->key;
    const pz_puzzle *puzzle = key->puzzle;
    const pz_result *result = &record->result;
    const pz_given_answer first = {.first = result->first};
    if (puzzle->validate(key, record->wants, error) != PZ_OK)
        return PZ_DAMAGED;
    pz_status status = first.first ? puzzle->check(key, &first, &(pz_result){0}, error) : PZ_OK;
    if (status == PZ_OK && result->solutions && puzzle->check_counts)
        status = puzzle->check_counts(key, result, error);
    PZ_TRY(status == PZ_DISAGREES ? PZ_DAMAGED : status);
    if (!result->listed)
        return PZ_OK;
    if (!puzzle->lists || !result->solutions)
        return PZ_FAIL(error, PZ_DAMAGED, "it is marked as a stored list, which it cannot be");
    return puzzle->lists->verify(record, chunks, NULL, error);
}

pz_cell pz_state_cell(const pz_record *record) {
    return pz_cell_text(pz_record_done(record) ? "done" : record->failed ? "failed" : "pending");
}

pz_cell pz_count_cell(const char *exact) {
    if (!exact)
        return (pz_cell){0};
    errno = 0;
    const int64_t count = strtoll(exact, NULL, 10);
    return errno == ERANGE ? pz_cell_real(strtod(exact, NULL)) : pz_cell_integer(count);
}

pz_cell pz_id_cell(int64_t id) {
    return id ? pz_cell_integer(id) : (pz_cell){0};
}
