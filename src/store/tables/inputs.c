#include "store/tables/inputs.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "base/words.h"
#include "store/connection.h"
#include "store/statement.h"

#define INPUT_CHECKSUM                                                                             \
    "row_checksum(id, dataset, name, is_sweep, digest, answer_digest, answer_name, language, "     \
    "style)"
#define SELECT_INPUT                                                                               \
    "SELECT id, dataset, name, is_sweep, cases, digest, answer_digest, answer_name, "              \
    "language = 'az', style, checksum IS NOT " INPUT_CHECKSUM " FROM input "

enum { MAX_CANDIDATES_SHOWN = 4 };

pz_status pz_store_insert_input(pz_store *store, pz_input *input, pz_error *error) {
    PZ_TRY(pz_store_execute(
        store,
        "INSERT INTO input (dataset, name, is_sweep, cases, digest, answer_digest, answer_name, "
        "language, style) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        PZ_VALUES(PZ_TEXT(input->dataset), PZ_TEXT(input->name), PZ_INTEGER(input->is_sweep),
                  PZ_INTEGER(input->cases), PZ_INTEGER(input->digest),
                  PZ_INTEGER(input->answer_digest), PZ_TEXT(input->answer_name),
                  PZ_TEXT(input->language == PZ_LANGUAGE_AZ ? "az" : "en"),
                  PZ_TEXT(pz_answer_style_names[input->style])),
        error));
    input->id = pz_store_last_id(store);
    return pz_store_execute(store, "UPDATE input SET checksum = " INPUT_CHECKSUM " WHERE id = ?",
                            PZ_VALUES(PZ_INTEGER(input->id)), error);
}

pz_status pz_store_last_input(pz_store *store, int64_t *id, pz_error *error) {
    return pz_store_integer(store, "SELECT max(id) FROM input", PZ_NO_VALUES, id, error);
}

pz_status pz_input_damaged(const pz_store *store, const pz_input *input, pz_error *error) {
    PZ_AUTO_FREE char *what = pz_xasprintf("the input %s/%s", input->dataset, input->name);
    return pz_store_damaged(store, what, error);
}

/* A damaged name may hold any bytes, yet the user must be able to type it to drop the input. */
static char *copy_name(const pz_rows *rows, int column, bool damaged) {
    const char *text = pz_rows_text(rows, column);
    char *name = pz_xstrdup(text && (*text || !damaged) ? text : "_");
    for (char *at = name; damaged && *at; at++)
        if (*at < ' ' || *at > '~')
            *at = '_';
    return name;
}

/* The row's checksum shows a name that is damaged. */
static pz_answer_style style_named(const char *name) {
    const int32_t found =
        name ? pz_find_word(name, strlen(name), pz_answer_style_names) : PZ_NOT_FOUND;
    return found == PZ_NOT_FOUND ? PZ_STYLE_PLAIN : (pz_answer_style)found;
}

static pz_status collect(pz_rows *rows, pz_inputs *inputs, pz_error *error) {
    while (pz_rows_next(rows)) {
        const bool damaged = pz_rows_integer(rows, 10);
        *PZ_APPEND(inputs) = (pz_input){
            .id = pz_rows_integer(rows, 0),
            .dataset = copy_name(rows, 1, damaged),
            .name = copy_name(rows, 2, damaged),
            .is_sweep = pz_rows_integer(rows, 3),
            .cases = (uint64_t)pz_rows_integer(rows, 4),
            .digest = (uint64_t)pz_rows_integer(rows, 5),
            .answer_digest = (uint64_t)pz_rows_integer(rows, 6),
            .answer_name = pz_rows_copy(rows, 7),
            .language = pz_rows_integer(rows, 8) ? PZ_LANGUAGE_AZ : PZ_LANGUAGE_EN,
            .style = style_named(pz_rows_text(rows, 9)),
            .damaged = damaged,
        };
    }
    return pz_rows_end(rows, error);
}

static pz_status refuse_damaged(const pz_store *store, const pz_inputs *inputs, pz_error *error) {
    for (size_t i = 0; i < inputs->count && store->options.mode != PZ_STORE_VERIFY; i++)
        if (inputs->items[i].damaged)
            return pz_input_damaged(store, &inputs->items[i], error);
    return PZ_OK;
}

/* A damaged page can hide rows from a scan, so they are counted in the index too. */
static pz_status read_all(pz_store *store, bool allow_damaged, pz_inputs *inputs, pz_error *error) {
    assert(inputs->count == 0);
    pz_rows rows = pz_store_select(store, SELECT_INPUT "ORDER BY id", PZ_NO_VALUES);
    PZ_TRY(collect(&rows, inputs, error));
    int64_t indexed;
    PZ_TRY(pz_store_integer(store, "SELECT count(*) FROM main.input WHERE dataset >= ''",
                            PZ_NO_VALUES, &indexed, error));
    if ((size_t)indexed > inputs->count)
        return pz_store_damaged(store, "the table of inputs", error);
    return allow_damaged ? PZ_OK : refuse_damaged(store, inputs, error);
}

static pz_input take(pz_input *input) {
    const pz_input taken = *input;
    *input = (pz_input){0};
    return taken;
}

pz_status pz_store_find_input(pz_store *store, const char *dataset, const char *name,
                              pz_input *input, pz_error *error) {
    PZ_AUTO(pz_inputs) found = {0};
    pz_rows rows = pz_store_select(store, SELECT_INPUT "WHERE dataset = ? AND name = ?",
                                   PZ_VALUES(PZ_TEXT(dataset), PZ_TEXT(name)));
    PZ_TRY(collect(&rows, &found, error));
    PZ_TRY(refuse_damaged(store, &found, error));
    *input = found.count ? take(&found.items[0]) : (pz_input){0};
    return PZ_OK;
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

static pz_status no_such_dataset(pz_store *store, const char *dataset, pz_error *error) {
    pz_error_set(error, "there is no dataset '%s' ('puzzledb status' lists them)", dataset);
    return suggest_from(store, "SELECT DISTINCT dataset FROM input", dataset, error);
}

pz_status pz_store_require_dataset(pz_store *store, const char *dataset, pz_error *error) {
    int64_t exists;
    PZ_TRY(pz_store_integer(store, "SELECT 1 FROM input WHERE dataset = ?",
                            PZ_VALUES(PZ_TEXT(dataset)), &exists, error));
    return exists ? PZ_OK : no_such_dataset(store, dataset, error);
}

static pz_status keep_dataset(pz_store *store, const char *dataset, pz_inputs *inputs,
                              pz_error *error) {
    size_t kept = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        pz_input input = take(&inputs->items[i]);
        if (strcmp(input.dataset, dataset) == 0)
            inputs->items[kept++] = input;
        else
            pz_input_free(&input);
    }
    inputs->count = kept;
    return kept > 0 ? PZ_OK : no_such_dataset(store, dataset, error);
}

pz_status pz_store_list_inputs(pz_store *store, const char *dataset, pz_inputs *inputs,
                               pz_error *error) {
    PZ_TRY(read_all(store, false, inputs, error));
    return dataset ? keep_dataset(store, dataset, inputs, error) : PZ_OK;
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
static size_t name_score(const char *path, const pz_input *input) {
    PZ_AUTO_FREE char *name = pz_xasprintf("%s/%s", input->dataset, input->name);
    size_t path_left = strlen(path), name_left = strlen(name), score = 0;
    for (;;) {
        const pz_bytes known = pop_component(name, &name_left);
        if (known.size == 0 || !pz_bytes_equal(known, pop_component(path, &path_left)))
            return score + (known.size == 0);
        score += 2;
    }
}

/* Damage may have given an input the name of another, and it is the one to drop. */
static size_t match_score(const char *path, const pz_input *input) {
    const size_t score = name_score(path, input);
    return 2 * score + (score > 0 && input->damaged);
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
    PZ_AUTO(pz_buffer) names = {0};
    for (size_t i = 0, shown = 0; i < inputs->count && shown < MAX_CANDIDATES_SHOWN; i++)
        if (match_score(path, &inputs->items[i]) == best)
            pz_buffer_printf(&names, "%s%s/%s", shown++ ? ", " : "", inputs->items[i].dataset,
                             inputs->items[i].name);
    return PZ_FAIL(error, PZ_BAD_INPUT,
                   "'%s' could be any of %zu inputs; give more of its name: %s%s", path, ties,
                   pz_buffer_text(&names), ties > MAX_CANDIDATES_SHOWN ? ", ..." : "");
}

static pz_status keep_best_match(pz_store *store, const char *path, pz_inputs *inputs,
                                 pz_error *error) {
    size_t best = 0, ties = 0, chosen = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        const size_t score = match_score(path, &inputs->items[i]);
        ties += score == best;
        if (score > best) {
            best = score;
            ties = 1;
            chosen = i;
        }
    }
    if (best == 0)
        return no_such_input(store, path, error);
    if (ties > 1)
        return ambiguous(path, inputs, best, ties, error);
    const pz_input input = take(&inputs->items[chosen]);
    pz_inputs_free(inputs);
    *PZ_APPEND(inputs) = input;
    return PZ_OK;
}

pz_status pz_store_resolve_input(pz_store *store, const char *path, pz_input *input,
                                 pz_error *error) {
    PZ_AUTO(pz_inputs) inputs = {0};
    PZ_TRY(read_all(store, false, &inputs, error));
    PZ_TRY(keep_best_match(store, path, &inputs, error));
    assert(inputs.count > 0);
    *input = take(&inputs.items[0]);
    return PZ_OK;
}

pz_status pz_store_inputs_to_drop(pz_store *store, const char *dataset, const char *path,
                                  pz_inputs *inputs, pz_error *error) {
    PZ_TRY(read_all(store, true, inputs, error));
    return dataset ? keep_dataset(store, dataset, inputs, error)
                   : keep_best_match(store, path, inputs, error);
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
