#include "oeis/terms.h"

#include <gmp.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "puzzles/scan.h"
#include "store/tables/case_row.h"
#include "store/tables/checks.h"

/* A line with no queens stands for a board with no solution, whose row is zeros. */
static bool take_column(const char *first, uint64_t place, pz_buffer *digits) {
    uint64_t column = 0;
    for (uint64_t i = 0; *first && i <= place; i++)
        first = pz_scan_number(pz_skip(first, " "), &column);
    pz_buffer_printf(digits, "%" PRIu64, column);
    return !*first || *first == ' ';
}

static bool take_count(const char *count, pz_buffer *digits) {
    const bool valid = count && pz_is_number(count);
    pz_buffer_puts(digits, valid ? count : "");
    return valid;
}

/* The record has the sequence's source. False if that is malformed. */
static bool take_term(const pz_sequence *sequence, const pz_record *record, uint64_t place,
                      pz_buffer *digits) {
    const pz_result *result = &record->result;
    pz_turns turns;
    digits->size = 0;
    switch (sequence->kind) {
    case PZ_TERM_COUNT:
        return take_count(result->solutions, digits);
    case PZ_TERM_DISTINCT:
        return take_count(result->distinct, digits);
    case PZ_TERM_COLUMN:
        return result->first && take_column(result->first, place, digits);
    case PZ_TERM_K:
        pz_buffer_printf(digits, "%" PRIu64, record->key.k);
        return true;
    case PZ_TERM_HALF_TURN:
    case PZ_TERM_QUARTER_TURN:
        break;
    }
    if (!sequence->puzzle->turns(&record->key, result, &turns))
        return false;
    pz_buffer_printf(digits, "%" PRIu64,
                     sequence->kind == PZ_TERM_HALF_TURN ? turns.half : turns.quarter);
    return true;
}

static bool has_source(const pz_sequence *sequence, const pz_record *record) {
    return pz_result_wants(&record->result) & pz_sequence_source(sequence);
}

static void free_result(pz_record *record) {
    pz_result_free(&record->result);
}

/* These three add what they find to a term, which may be known already. */

static pz_status read_case(const pz_term_reader *reader, const pz_case *key, uint64_t place,
                           pz_term_value *term, pz_error *error) {
    PZ_CLEANUP(free_result) pz_record record = {.key = *key};
    bool valid;
    uint32_t checked = 0;
    PZ_TRY(pz_case_row_find(reader->store, key, &record, &valid, error));
    const bool known = valid && has_source(reader->sequence, &record);
    if (!valid || (known && !take_term(reader->sequence, &record, place, &term->digits)))
        PZ_TRY(pz_case_damaged(reader->store, &record, error));
    if (known && reader->reads_checks)
        PZ_TRY(pz_store_checked_wants(reader->store, &record, &checked, error));
    term->stored |= known;
    term->checked |= (checked & pz_sequence_source(reader->sequence)) != 0;
    return PZ_OK;
}

static bool is_settled(const pz_term_reader *reader, const pz_term_value *term) {
    return term->stored && (term->checked || !reader->reads_checks);
}

static pz_status read_either_way(const pz_term_reader *reader, pz_case key, uint64_t place,
                                 pz_term_value *term, pz_error *error) {
    PZ_TRY(read_case(reader, &key, place, term, error));
    if (is_settled(reader, term) || !key.puzzle->transposable || key.m == key.n)
        return PZ_OK;
    return read_case(reader, &(pz_case){key.puzzle, key.n, key.m, .k = key.k}, place, term, error);
}

static bool has_closed_form(const pz_sequence *sequence, const pz_case *key, pz_result *values) {
    const uint32_t closed = pz_case_closed_wants(key, pz_sequence_wants(sequence), values);
    return sequence->kind == PZ_TERM_K || (closed & pz_sequence_source(sequence));
}

/* A total, from the count of every K. */
static pz_status read_sum(const pz_term_reader *reader, pz_case key, pz_term_value *term,
                          pz_error *error) {
    pz_term_value part = {.stored = true};
    bool any_checked = false, all_checked = reader->reads_checks;
    pz_status status = PZ_OK;
    mpz_t sum, count;
    mpz_inits(sum, count, NULL);
    for (key.k = key.puzzle->totals->max_k(key.m, key.n) + 1; part.stored && key.k-- > 0;) {
        part.stored = part.checked = false;
        PZ_TRY_OUT(read_either_way(reader, key, 0, &part, error));
        mpz_set_str(count, part.stored ? pz_buffer_text(&part.digits) : "0", 10);
        mpz_add(sum, sum, count);
        any_checked |= part.checked;
        all_checked = all_checked && part.stored &&
                      (part.checked || has_closed_form(reader->sequence, &key, NULL));
    }
    if (part.stored) {
        term->digits.size = 0;
        char *room = (char *)pz_buffer_reserve(&term->digits, mpz_sizeinbase(sum, 10) + 2);
        term->digits.size = strlen(mpz_get_str(room, 10, sum));
        term->stored = true;
        term->checked = any_checked && all_checked;
    }
out:
    mpz_clears(sum, count, NULL);
    pz_buffer_free(&part.digits);
    return status;
}

/* One small K on many large boards touches as many rows of each triangle and of each sequence of
 * totals. None of those can be stored, and looking for them would take most of the time. */
static bool may_be_stored(const pz_term_reader *reader, const pz_case *key) {
    return reader->store &&
           key->puzzle->validate(key, pz_sequence_source(reader->sequence), NULL) == PZ_OK;
}

static pz_status read_place(const pz_term_reader *reader, uint32_t n, uint64_t place,
                            pz_term_value *term, pz_error *error) {
    const pz_sequence *sequence = reader->sequence;
    PZ_CLEANUP(free_result) pz_record closed = {.key = pz_row_case(sequence, n, place)};
    *term = (pz_term_value){.digits = {term->digits.data, 0, term->digits.capacity}};
    if (may_be_stored(reader, &closed.key)) {
        PZ_TRY(read_either_way(reader, closed.key, place, term, error));
        if (closed.key.k == PZ_ANY_K && !is_settled(reader, term))
            PZ_TRY(read_sum(reader, closed.key, term, error));
    }
    term->closed = has_closed_form(sequence, &closed.key, &closed.result) &&
                   take_term(sequence, &closed, place, &term->digits);
    return PZ_OK;
}

pz_status pz_read_term(const pz_term_reader *reader, uint64_t index, pz_term_value *term,
                       pz_error *error) {
    const uint32_t n = pz_row_of_index(reader->sequence, index);
    if (n <= PZ_LAST_ROW)
        return read_place(reader, n, index - pz_row_start(reader->sequence, n), term, error);
    *term = (pz_term_value){.digits = {term->digits.data, 0, term->digits.capacity}};
    return PZ_OK;
}

/* It starts in the middle, where a term is most often missing. */
pz_status pz_read_row(const pz_term_reader *reader, uint32_t n, uint64_t from, pz_row_state *row,
                      pz_error *error) {
    const uint64_t start = pz_row_start(reader->sequence, n), first = MAX(start, from);
    *row = (pz_row_state){.terms = pz_row_start(reader->sequence, n + 1) - first};
    PZ_AUTO(pz_term_value) term = {0};
    for (; row->known < row->terms; row->known++) {
        const uint64_t place = (row->terms / 2 + row->known) % row->terms;
        PZ_TRY(read_place(reader, n, first - start + place, &term, error));
        if (term.digits.size == 0)
            break;
        row->stored += term.stored;
        row->checked += term.checked;
        row->only_closed += term.closed && !term.checked;
    }
    return PZ_OK;
}

/* Both queries give m, n, k, and the wants that the case counts for. A case names the job of its
 * count, and for its other values only the last job that served it. */
#define OF_PUZZLE "c.puzzle = ?1 AND c.board IS NULL"
#define FINISHED                                                                                   \
    " = job.id WHERE job.state = 'done' AND finished_at >= "                                       \
    "strftime('%Y-%m-%dT%H:%M:%SZ', ?2, 'unixepoch') AND " OF_PUZZLE

static pz_rows select_cases(pz_store *store, const pz_puzzle *puzzle, double since) {
    if (since == 0)
        return pz_store_select(store, "SELECT m, n, k, ~0 FROM puzzle_case AS c WHERE " OF_PUZZLE,
                               PZ_VALUES(PZ_TEXT(puzzle->name)));
    return pz_store_select(
        store,
        "SELECT m, n, k, ?3 FROM job CROSS JOIN puzzle_case AS c ON count_job_id" FINISHED
        " UNION ALL SELECT m, n, k, ~?3 FROM job CROSS JOIN puzzle_case AS c ON job_id" FINISHED,
        PZ_VALUES(PZ_TEXT(puzzle->name), PZ_INTEGER(since), PZ_INTEGER(PZ_WANT_COUNT)));
}

pz_status pz_find_rows(pz_store *store, const pz_sequence *sequences, size_t count, double since,
                       pz_row_sets *sets, pz_error *error) {
    *sets = (pz_row_sets){pz_xcalloc(count, sizeof(pz_row_set)), count};
    for (size_t p = 0; p < PZ_PUZZLE_COUNT && store; p++) {
        pz_rows rows = select_cases(store, pz_puzzles[p], since);
        while (pz_rows_next(&rows)) {
            const pz_case key = {pz_puzzles[p], (uint32_t)pz_rows_integer(&rows, 0),
                                 (uint32_t)pz_rows_integer(&rows, 1),
                                 .k = (uint64_t)pz_rows_integer(&rows, 2)};
            const uint32_t wants = (uint32_t)pz_rows_integer(&rows, 3);
            pz_term_place term;
            for (size_t i = 0; i < count; i++)
                if ((wants & pz_sequence_source(&sequences[i])) &&
                    pz_find_term_using(&sequences[i], &key, &term))
                    pz_ids_add(&sets->items[i], (int64_t)term.n + 1);
        }
        PZ_TRY(pz_rows_end(&rows, error));
    }
    for (size_t i = 0; i < count; i++)
        pz_ids_sort_unique(&sets->items[i]);
    return PZ_OK;
}

void pz_row_sets_free(pz_row_sets *sets) {
    for (size_t i = 0; i < sets->count; i++)
        pz_ids_free(&sets->items[i]);
    free(sets->items);
}

void pz_ranges_add(pz_ranges *ranges, uint32_t first, uint32_t last) {
    if (ranges->count == 0 || ranges->last[ranges->count > 1] + 1 != first)
        ranges->first[++ranges->count > 1] = first;
    ranges->last[ranges->count > 1] = last;
}

pz_ranges_text pz_format_range(uint32_t first, uint32_t last) {
    pz_ranges_text range;
    if (first == last)
        snprintf(range.text, sizeof range.text, "%" PRIu32, first);
    else
        snprintf(range.text, sizeof range.text, "%" PRIu32 "..%" PRIu32, first, last);
    return range;
}

pz_ranges_text pz_format_ranges(const pz_ranges *ranges) {
    pz_ranges_text all = {""};
    if (ranges->count > 0)
        all = pz_format_range(ranges->first[0], ranges->last[0]);
    const size_t length = strlen(all.text);
    const pz_ranges_text last = pz_format_range(ranges->first[1], ranges->last[1]);
    if (ranges->count == 2)
        snprintf(all.text + length, sizeof all.text - length, ", %.24s", last.text);
    else if (ranges->count > 2)
        snprintf(all.text + length, sizeof all.text - length, ", (%" PRIu32 " more), %.24s",
                 ranges->count - 2, last.text);
    return all;
}
