#include "store/tables/inputs.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "store/statement.h"

#define SELECT_INPUT                                                                               \
    "SELECT id, dataset, name, is_sweep, cases, digest, answer_digest, answer_name, "              \
    "language = 'az' FROM input "

enum { MAX_CANDIDATES_SHOWN = 4 };

static pz_status collect(pz_rows *rows, pz_inputs *inputs, pz_error *error) {
    while (pz_rows_next(rows)) {
        if (pz_rows_is_null(rows, 1) || pz_rows_is_null(rows, 2))
            return pz_store_damaged(rows->store, "the name of an input", error);
        inputs->items = pz_grow(inputs->items, inputs->count, &inputs->capacity, sizeof(pz_input));
        inputs->items[inputs->count++] = (pz_input){
            .id = pz_rows_integer(rows, 0),
            .dataset = pz_rows_copy(rows, 1),
            .name = pz_rows_copy(rows, 2),
            .is_sweep = pz_rows_integer(rows, 3),
            .cases = (uint64_t)pz_rows_integer(rows, 4),
            .digest = (uint64_t)pz_rows_integer(rows, 5),
            .answer_digest = (uint64_t)pz_rows_integer(rows, 6),
            .answer_name = pz_rows_copy(rows, 7),
            .language = pz_rows_integer(rows, 8) ? PZ_LANGUAGE_AZ : PZ_LANGUAGE_EN,
        };
    }
    return pz_rows_end(rows, error);
}

static pz_input take(pz_input *input) {
    const pz_input taken = *input;
    *input = (pz_input){0};
    return taken;
}

pz_status pz_store_find_input(pz_store *store, const char *dataset, const char *name,
                              pz_input *input, pz_error *error) {
    pz_inputs found = {0};
    pz_rows rows = pz_store_select(store, SELECT_INPUT "WHERE dataset = ? AND name = ?",
                                   PZ_VALUES(PZ_TEXT(dataset), PZ_TEXT(name)));
    const pz_status status = collect(&rows, &found, error);
    *input = found.count ? take(&found.items[0]) : (pz_input){0};
    pz_inputs_free(&found);
    return status;
}

/* Appends a suggestion to the message: the closest of the words that a query returns. */
static pz_status suggest_from(pz_store *store, const char *sql, const char *typed,
                              pz_error *error) {
    char **words = NULL;
    size_t count = 0, capacity = 0;
    pz_rows rows = pz_store_select(store, sql, PZ_NO_VALUES);
    while (pz_rows_next(&rows)) {
        words = pz_grow(words, count, &capacity, sizeof *words);
        words[count] = pz_rows_copy(&rows, 0);
        count += words[count] != NULL;
    }
    pz_error_suggest(error, typed, (const char *const *)words, count);
    while (count > 0)
        free(words[--count]);
    free(words);
    PZ_TRY(pz_rows_end(&rows, error));
    return PZ_BAD_INPUT;
}

pz_status pz_store_require_dataset(pz_store *store, const char *dataset, pz_error *error) {
    int64_t exists;
    PZ_TRY(pz_store_integer(store, "SELECT 1 FROM input WHERE dataset = ?",
                            PZ_VALUES(PZ_TEXT(dataset)), &exists, error));
    if (exists)
        return PZ_OK;
    pz_error_set(error, "there is no dataset '%s' ('puzzledb status' lists them)", dataset);
    return suggest_from(store, "SELECT DISTINCT dataset FROM input", dataset, error);
}

pz_status pz_store_list_inputs(pz_store *store, const char *dataset, pz_inputs *inputs,
                               pz_error *error) {
    if (dataset)
        PZ_TRY(pz_store_require_dataset(store, dataset, error));
    pz_rows rows =
        pz_store_select(store, SELECT_INPUT "WHERE ?1 IS NULL OR dataset = ?1 ORDER BY id",
                        PZ_VALUES(PZ_TEXT(dataset)));
    return collect(&rows, inputs, error);
}

/* Removes the last component from the first `*length` bytes of a path, skipping "." and "". */
static pz_bytes pop_component(const char *path, size_t *length) {
    while (*length > 0) {
        const char *slash = memrchr(path, '/', *length);
        const char *start = slash ? slash + 1 : path;
        const pz_bytes component = {(const uint8_t *)start, (size_t)(path + *length - start)};
        *length = slash ? (size_t)(slash - path) : 0;
        if (component.size > 1 || (component.size == 1 && *start != '.'))
            return component;
    }
    return (pz_bytes){0};
}

/* Twice the number of last components that a path shares with an input's full name, plus one if
 * that is all of the name: "judge/1.in" means that input rather than "old/judge/1.in". */
static size_t match_score(const char *path, const pz_input *input) {
    char *name = pz_xasprintf("%s/%s", input->dataset, input->name);
    size_t path_left = strlen(path), name_left = strlen(name), score = 0;
    for (;;) {
        const pz_bytes known = pop_component(name, &name_left);
        if (known.size == 0 || !pz_bytes_equal(known, pop_component(path, &path_left))) {
            free(name);
            return score + (known.size == 0);
        }
        score += 2;
    }
}

static pz_status no_such_input(pz_store *store, const char *path, pz_error *error) {
    int64_t is_dataset;
    PZ_TRY(pz_store_integer(store, "SELECT 1 FROM input WHERE dataset = rtrim(?, '/')",
                            PZ_VALUES(PZ_TEXT(path)), &is_dataset, error));
    if (is_dataset)
        return PZ_FAIL(
            error, PZ_BAD_INPUT,
            "'%s' is a dataset, not an input; the view input_cases names its inputs, and "
            "'export' and 'drop --dataset' take it whole",
            path);
    pz_error_set(error, "no input is named '%s' ('puzzledb ingest' loads a file)", path);
    return suggest_from(store,
                        "SELECT dataset || '/' || name FROM input UNION ALL SELECT name FROM input",
                        path, error);
}

static pz_status ambiguous(const char *path, const pz_inputs *inputs, size_t best, size_t ties,
                           pz_error *error) {
    pz_buffer names = {0};
    for (size_t i = 0, shown = 0; i < inputs->count && shown < MAX_CANDIDATES_SHOWN; i++)
        if (match_score(path, &inputs->items[i]) == best)
            pz_buffer_printf(&names, "%s%s/%s", shown++ ? ", " : "", inputs->items[i].dataset,
                             inputs->items[i].name);
    pz_error_set(error, "'%s' could be any of %zu inputs; give more of its name: %s%s", path, ties,
                 pz_buffer_text(&names), ties > MAX_CANDIDATES_SHOWN ? ", ..." : "");
    pz_buffer_free(&names);
    return PZ_BAD_INPUT;
}

pz_status pz_store_resolve_input(pz_store *store, const char *path, pz_input *input,
                                 pz_error *error) {
    pz_inputs inputs = {0};
    pz_status status = pz_store_list_inputs(store, NULL, &inputs, error);
    size_t best = 0, ties = 0, chosen = 0;
    for (size_t i = 0; i < inputs.count; i++) {
        const size_t score = match_score(path, &inputs.items[i]);
        ties += score == best;
        if (score > best) {
            best = score;
            ties = 1;
            chosen = i;
        }
    }
    if (status == PZ_OK && best == 0)
        status = no_such_input(store, path, error);
    else if (status == PZ_OK && ties > 1)
        status = ambiguous(path, &inputs, best, ties, error);
    else if (status == PZ_OK)
        *input = take(&inputs.items[chosen]);
    pz_inputs_free(&inputs);
    return status;
}

void pz_input_free(pz_input *input) {
    free(input->dataset);
    free(input->name);
    free(input->answer_name);
    *input = (pz_input){0};
}

void pz_inputs_free(pz_inputs *inputs) {
    for (size_t i = 0; i < inputs->count; i++)
        pz_input_free(&inputs->items[i]);
    free(inputs->items);
    *inputs = (pz_inputs){0};
}
