/* What a selector means for knights: boards by m and n, and on each a set of K. */
#include "puzzles/knights/knights.h"

#include <inttypes.h>
#include <string.h>

#include "base/quantity.h"
#include "base/suggest.h"
#include "solvers/knights/list/graph.h"
#include "solvers/knights/maximum.h"

enum { K_ALL, K_MAX, K_N, K_WORDS };

typedef struct {
    const pz_value *rows, *cols; /* no rows: the boards are square */
    const pz_term *ranges;       /* of K */
    size_t range_count;
    bool words[K_WORDS];
    uint32_t wants;
    pz_case_sink *sink; /* NULL while the cases are only counted */
    uint64_t cases;
} selection;

pz_status pz_knights_validate_side(const char *name, uint64_t side, pz_error *error) {
    if (side > PZ_MAX_SIDE)
        return PZ_FAIL(error, PZ_BAD_INPUT, "%s=%" PRIu64 " is past the limit of %s for a side",
                       name, side, pz_format_count(PZ_MAX_SIDE).text);
    return PZ_OK;
}

static pz_status check_sides(const pz_selector *selector, pz_selector_key which, pz_error *error) {
    const pz_value *value = &selector->values[which];
    for (size_t i = 0; i < value->count; i++) {
        if (value->terms[i].word[0])
            return PZ_FAIL(error, PZ_BAD_INPUT, "%s=%s: expected numbers, such as 8 or 4..10",
                           pz_key_name(which), value->terms[i].word);
        PZ_TRY(pz_knights_validate_side(pz_key_name(which), value->terms[i].last, error));
    }
    return PZ_OK;
}

static pz_status find_word(pz_selector_key which, const char *word, const char *const *known,
                           size_t count, const char *expected, size_t *found, pz_error *error) {
    for (*found = 0; *found < count; ++*found)
        if (strcmp(word, known[*found]) == 0)
            return PZ_OK;
    pz_error_set(error, "%s=%s: for knights, expected %s", pz_key_name(which),
                 *word ? word : "a number", expected);
    pz_error_suggest(error, word, known, count);
    return PZ_BAD_INPUT;
}

static pz_status read_k(selection *chosen, const pz_value *value, pz_error *error) {
    static const char *const words[K_WORDS] = {"all", "max", "n"};
    chosen->ranges = value->terms;
    chosen->words[K_ALL] = value->count == 0;
    for (size_t i = 0, word; i < value->count; i++) {
        if (!value->terms[i].word[0]) {
            chosen->range_count++;
            continue;
        }
        PZ_TRY(find_word(PZ_KEY_K, value->terms[i].word, words, K_WORDS, "numbers, all, max or n",
                         &word, error));
        chosen->words[word] = true;
    }
    return PZ_OK;
}

static pz_status read_wants(selection *chosen, const pz_value *value, pz_error *error) {
    static const char *const words[] = {"count", "boards"};
    static const uint32_t wants[] = {PZ_WANT_COUNT, PZ_WANT_COUNT | PZ_WANT_LIST};
    chosen->wants = value->count == 0 ? PZ_KNIGHTS_DEFAULT_WANTS : 0;
    for (size_t i = 0, word; i < value->count; i++) {
        PZ_TRY(find_word(PZ_KEY_WANT, value->terms[i].word, words, PZ_COUNT_OF(words),
                         "count or boards", &word, error));
        chosen->wants |= wants[word];
    }
    return PZ_OK;
}

static pz_status too_many(pz_error *error) {
    return PZ_FAIL(error, PZ_BAD_INPUT,
                   "the selector names more than the limit of %s cases; split it into parts",
                   pz_format_count(PZ_MAX_CASES).text);
}

/* Takes the cases from first to last that are not below key->k, and moves that past them. */
static pz_status take_range(selection *chosen, pz_case *key, uint64_t first, uint64_t last,
                            pz_error *error) {
    if (first > key->k)
        key->k = first;
    if (!chosen->sink && key->k <= last) {
        chosen->cases += last + 1 - key->k;
        key->k = last + 1;
        return chosen->cases > PZ_MAX_CASES ? too_many(error) : PZ_OK;
    }
    for (; key->k <= last; key->k++) {
        PZ_TRY(key->puzzle->validate(key, chosen->wants, error));
        PZ_TRY(chosen->sink->take(chosen->sink, key, chosen->wants, error));
    }
    return PZ_OK;
}

/* Merges the ranges of K with what its words mean on this board. */
static pz_status take_board(selection *chosen, uint32_t m, uint32_t n, pz_error *error) {
    pz_case key = {&pz_knights_puzzle, m, n, .k = 0};
    const uint64_t max = pz_knights_maximum(m, n);
    uint64_t named[2];
    size_t count = 0, taken = 0;
    if (chosen->words[K_MAX] && max < n)
        named[count++] = max;
    if (chosen->words[K_N])
        named[count++] = n;
    if (chosen->words[K_MAX] && max >= n)
        named[count++] = max;

    if (chosen->words[K_ALL])
        PZ_TRY(take_range(chosen, &key, 0, max, error));
    for (size_t i = 0; i <= chosen->range_count; i++) {
        const pz_term *range = i < chosen->range_count ? &chosen->ranges[i] : NULL;
        for (; taken < count && (!range || named[taken] < range->first); taken++)
            PZ_TRY(take_range(chosen, &key, named[taken], named[taken], error));
        if (range)
            PZ_TRY(take_range(chosen, &key, range->first, range->last, error));
    }
    return PZ_OK;
}

static pz_status take_widths(selection *chosen, uint32_t m, pz_error *error) {
    for (size_t i = 0; i < chosen->cols->count; i++)
        for (uint64_t n = chosen->cols->terms[i].first; n <= chosen->cols->terms[i].last; n++)
            PZ_TRY(take_board(chosen, chosen->rows->count ? m : (uint32_t)n, (uint32_t)n, error));
    return PZ_OK;
}

static pz_status take_boards(selection *chosen, pz_error *error) {
    for (size_t i = 0; i < chosen->rows->count; i++)
        for (uint64_t m = chosen->rows->terms[i].first; m <= chosen->rows->terms[i].last; m++)
            PZ_TRY(take_widths(chosen, (uint32_t)m, error));
    return chosen->rows->count ? PZ_OK : take_widths(chosen, 0, error);
}

pz_status pz_knights_select(const pz_selector *selector, pz_case_sink *sink, pz_error *error) {
    selection chosen = {&selector->values[PZ_KEY_M], &selector->values[PZ_KEY_N], .sink = NULL};
    if (selector->values[PZ_KEY_ID].count > 0)
        return PZ_FAIL(error, PZ_BAD_INPUT, "knights has no key 'id'; expected m, n, k or want");
    if (chosen.cols->count == 0)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "knights needs n, as in 'knights n=8 k=5' for a square board or "
                       "'knights m=3 n=4 k=all'");
    PZ_TRY(check_sides(selector, PZ_KEY_M, error));
    PZ_TRY(check_sides(selector, PZ_KEY_N, error));
    PZ_TRY(read_k(&chosen, &selector->values[PZ_KEY_K], error));
    PZ_TRY(read_wants(&chosen, &selector->values[PZ_KEY_WANT], error));
    PZ_TRY(take_boards(&chosen, error));
    chosen.sink = sink;
    return take_boards(&chosen, error);
}
