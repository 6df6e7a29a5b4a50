#include "puzzles/puzzle.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/suggest.h"

const pz_puzzle *const pz_puzzles[PZ_PUZZLE_COUNT] = {
    &pz_tour_puzzle,
    &pz_queens_puzzle,
    &pz_knights_puzzle,
};

pz_status pz_puzzle_named(const char *name, const pz_puzzle **puzzle, pz_error *error) {
    const char *names[PZ_PUZZLE_COUNT];
    for (size_t i = 0; i < PZ_PUZZLE_COUNT; i++) {
        *puzzle = pz_puzzles[i];
        names[i] = (*puzzle)->name;
        if (strcasecmp(name, names[i]) == 0)
            return PZ_OK;
    }
    pz_error_set(error, "unknown puzzle '%s'; expected tour, queens or knights", name);
    pz_error_suggest(error, name, names, PZ_PUZZLE_COUNT);
    return PZ_BAD_INPUT;
}

const pz_puzzle *pz_puzzle_detect(const char *preview) {
    const pz_puzzle *best = NULL;
    int32_t closest = 0;
    for (size_t i = 0; i < PZ_PUZZLE_COUNT; i++) {
        const int32_t likeness = pz_puzzles[i]->detect(preview);
        if (likeness > closest) {
            closest = likeness;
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

pz_status pz_record_audit(const pz_record *record, pz_chunk_source *chunks, pz_error *error) {
    const pz_case *key = &record->key;
    const pz_puzzle *puzzle = key->puzzle;
    const pz_result *result = &record->result;
    if (puzzle->validate(key, record->wants, error) != PZ_OK)
        return PZ_DISAGREES;
    if (result->first)
        PZ_TRY(
            puzzle->check(key, &(pz_given_answer){.first = result->first}, &(pz_result){0}, error));
    if (result->solutions && puzzle->check_counts)
        PZ_TRY(puzzle->check_counts(key, result, error));
    if (!result->listed)
        return PZ_OK;
    if (!puzzle->lists || !result->solutions)
        return PZ_FAIL(error, PZ_DISAGREES, "it is marked as a stored list, which it cannot be");
    return puzzle->lists->audit(record, chunks, NULL, error);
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
