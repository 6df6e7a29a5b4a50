/* The summary that `ingest` and `sweep` print. Long lists are truncated, with a count of the rest.
 */
#include "cli/ingest_summary.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/quantity.h"
#include "package/naming.h"

enum { MAX_INPUTS_LISTED = 40, MAX_NOTICES = 10 };

/* The inputs that were not dropped, initially in their order. */
typedef struct {
    const pz_ingest *ingest;
    const pz_staged **items;
    size_t count;
} input_list;

static input_list list_inputs(const pz_ingest *ingest, bool tests_only) {
    const pz_stage *stage = &ingest->stage;
    input_list inputs = {ingest, pz_xcalloc(stage->count, sizeof(const pz_staged *)), 0};
    for (const pz_staged *staged = stage->items; staged < stage->items + stage->count; staged++)
        if (staged->outcome != PZ_STAGED_DROPPED && !(tests_only && staged->input.is_sweep))
            inputs.items[inputs.count++] = staged;
    return inputs;
}

static void describe_input(const pz_invocation *invocation, const pz_staged *staged) {
    static const char *const outcomes[] = {
        [PZ_STAGED_NEW] = "",
        [PZ_STAGED_KNOWN] = " (already stored)",
        [PZ_STAGED_KEPT] =
            " (already stored with other answers, which stay; use --replace to compare these)",
        [PZ_STAGED_ANSWERED] = " (answers added)",
        [PZ_STAGED_REPLACED] = " (replaced)",
    };
    const pz_input *input = &staged->input;
    const pz_puzzle *puzzle = staged->first.puzzle;
    PZ_AUTO(pz_buffer) text = {0};
    if (input->is_sweep || !puzzle->keys || input->cases == 0) {
        pz_buffer_printf(&text, "%s, %s", input->is_sweep ? "sweep" : puzzle->name,
                         pz_format_amount(input->cases, "case").text);
    } else {
        puzzle->describe(&staged->first, &text);
        if (input->cases > 1)
            pz_buffer_printf(&text, " and %s",
                             pz_format_amount(input->cases - 1, "more case").text);
    }
    if (input->answer_name)
        pz_buffer_printf(&text, ", answers in %s", input->answer_name);
    else if (staged->answers > 0)
        pz_buffer_printf(&text, ", %s", pz_format_amount(staged->answers, "expected answer").text);
    pz_invocation_note(invocation, "%s/%s: %s%s", input->dataset, input->name,
                       pz_buffer_text(&text), outcomes[staged->outcome]);
}

static void describe_rest(const pz_invocation *invocation, const pz_staged *const *rest,
                          size_t count) {
    uint64_t inputs[PZ_PUZZLE_COUNT + 1] = {0}, answered = 0;
    for (size_t i = 0; i < count; i++) {
        size_t kind = 0;
        while (kind < PZ_PUZZLE_COUNT &&
               (rest[i]->input.is_sweep || rest[i]->first.puzzle != pz_puzzles[kind]))
            kind++;
        inputs[kind]++;
        answered += rest[i]->answers > 0;
    }
    PZ_AUTO(pz_buffer) kinds = {0};
    for (size_t kind = 0; kind <= PZ_PUZZLE_COUNT; kind++)
        if (inputs[kind] > 0)
            pz_buffer_printf(&kinds, "%s%s %s", kinds.size > 0 ? ", " : "",
                             pz_format_count(inputs[kind]).text,
                             kind < PZ_PUZZLE_COUNT ? pz_puzzles[kind]->name : "sweep");
    pz_invocation_note(invocation, "... and %s (%s), %s with answers",
                       pz_format_amount(count, "more input").text, pz_buffer_text(&kinds),
                       pz_format_count(answered).text);
}

static void describe_inputs(const pz_invocation *invocation, const pz_ingest *ingest) {
    const input_list inputs = list_inputs(ingest, false);
    for (size_t i = 0; i < inputs.count && i < MAX_INPUTS_LISTED; i++)
        describe_input(invocation, inputs.items[i]);
    if (inputs.count > MAX_INPUTS_LISTED)
        describe_rest(invocation, inputs.items + MAX_INPUTS_LISTED,
                      inputs.count - MAX_INPUTS_LISTED);
    free(inputs.items);
}

static void describe_skipped(const pz_invocation *invocation, const pz_ingest *ingest) {
    static const char *const nouns[PZ_SKIP_REASONS][2] = {
        [PZ_SKIP_NOT_A_TEST] = {"other file", ""},
        [PZ_SKIP_EXCLUDED] = {"excluded file", ""},
        [PZ_SKIP_PAST_LIMIT] = {"test", " with a case past a limit"},
    };
    for (size_t reason = 0; reason < PZ_SKIP_REASONS; reason++) {
        const pz_skipped *skipped = &ingest->skipped[reason];
        if (skipped->count > 0)
            pz_invocation_note(invocation, "Skipped %s%s: %.*s",
                               pz_format_amount(skipped->count, nouns[reason][0]).text,
                               nouns[reason][1], (int)skipped->names.size,
                               (const char *)skipped->names.data);
    }
}

static void describe_omissions(const pz_invocation *invocation, const pz_omissions *omissions) {
    for (size_t i = 0; i < omissions->count; i++) {
        const pz_omission_group *group = &omissions->groups[i];
        const char *part = group->kept_wants == 0                 ? ""
                           : group->lost_wants & PZ_WANT_DISTINCT ? "the distinct counts of "
                           : group->kept_wants & PZ_WANT_COUNT    ? "the lists of "
                                                                  : "the counts of ";
        pz_invocation_note(invocation, "Left out %s%s%s: %s", part,
                           pz_format_amount(group->cases, "case").text,
                           group->cases > 1 ? "; the first" : "", group->reason.message);
    }
}

static void report_omitted(const pz_invocation *invocation, uint64_t notices) {
    if (notices > MAX_NOTICES)
        pz_invocation_note(invocation, "... and %s like that",
                           pz_format_amount(notices - MAX_NOTICES, "more file").text);
}

static void describe_notices(const pz_invocation *invocation, const pz_ingest *ingest) {
    uint64_t notices = 0;
    for (pz_bytes rest = pz_buffer_bytes(&ingest->notices), line; rest.size > 0;) {
        const uint8_t *end = memchr(rest.data, '\n', rest.size);
        pz_bytes_take(&rest, (size_t)(end - rest.data) + 1, &line);
        if (++notices <= MAX_NOTICES)
            pz_invocation_note(invocation, "%.*s", (int)line.size - 1, (const char *)line.data);
    }
    report_omitted(invocation, notices);
}

static void describe_beyond_judge(const pz_invocation *invocation, const input_list *tests) {
    uint64_t notices = 0;
    for (size_t i = 0; i < tests->count; i++) {
        const pz_staged *test = tests->items[i];
        if (test->beyond == 0 || ++notices > MAX_NOTICES)
            continue;
        PZ_AUTO(pz_buffer) where = {0};
        if (test->input.cases > 1)
            pz_buffer_printf(&where, " in case %" PRIu64, test->beyond_position);
        if (test->beyond > 1)
            pz_buffer_printf(&where, " and %s more", pz_format_count(test->beyond - 1).text);
        pz_invocation_note(invocation, "%s/%s is outside the judge's limits%s: %s",
                           test->input.dataset, test->input.name, pz_buffer_text(&where),
                           test->beyond_reason);
    }
    report_omitted(invocation, notices);
}

static int compare_digests(const void *a, const void *b) {
    const pz_staged *left = *(const pz_staged *const *)a, *right = *(const pz_staged *const *)b;
    return PZ_COMPARE(left->input.digest, right->input.digest) ?: PZ_COMPARE(left, right);
}

static void describe_repeats(const pz_invocation *invocation, const input_list *tests) {
    const pz_stage *stage = &tests->ingest->stage;
    PZ_AUTO_FREE const pz_staged **originals = pz_xcalloc(stage->count, sizeof(const pz_staged *));
    qsort(tests->items, tests->count, sizeof(const pz_staged *), compare_digests);
    for (size_t first = 0, i = 1; i < tests->count; i++)
        if (tests->items[i]->input.digest == tests->items[first]->input.digest)
            originals[tests->items[i] - stage->items] = tests->items[first];
        else
            first = i;
    uint64_t notices = 0;
    for (size_t i = 0; i < stage->count; i++)
        if (originals[i] && ++notices <= MAX_NOTICES)
            pz_invocation_note(invocation, "%s/%s repeats %s/%s", stage->items[i].input.dataset,
                               stage->items[i].input.name, originals[i]->input.dataset,
                               originals[i]->input.name);
    report_omitted(invocation, notices);
}

static int compare_folders(const pz_input *a, const pz_input *b) {
    const ptrdiff_t left = pz_base_name(a->name) - a->name, right = pz_base_name(b->name) - b->name;
    const int order = strcmp(a->dataset, b->dataset) ?: PZ_COMPARE(left, right);
    return order ?: memcmp(a->name, b->name, (size_t)left);
}

static int compare_by_folder(const void *a, const void *b) {
    const pz_staged *left = *(const pz_staged *const *)a, *right = *(const pz_staged *const *)b;
    return compare_folders(&left->input, &right->input) ?: PZ_COMPARE(left, right);
}

/* The puzzle of all tests but one, or of nine in ten; or NULL. */
static const pz_puzzle *find_usual_puzzle(const pz_staged *const *tests, size_t count) {
    for (size_t kind = 0; kind < PZ_PUZZLE_COUNT; kind++) {
        size_t others = 0;
        for (size_t i = 0; i < count; i++)
            others += tests[i]->first.puzzle != pz_puzzles[kind];
        if (others <= count / 10 || (others == 1 && count >= 3))
            return pz_puzzles[kind];
    }
    return NULL;
}

static void warn_of_odd_puzzles(const input_list *tests) {
    const pz_staged **items = tests->items;
    uint64_t notices = 0;
    qsort(items, tests->count, sizeof(const pz_staged *), compare_by_folder);
    for (size_t first = 0, end = 0; first < tests->count; first = end) {
        while (end < tests->count && compare_folders(&items[end]->input, &items[first]->input) == 0)
            end++;
        const pz_puzzle *usual = find_usual_puzzle(items + first, end - first);
        for (size_t i = first; usual && i < end; i++)
            if (items[i]->first.puzzle != usual && ++notices <= MAX_NOTICES)
                pz_warn("warning: %s reads as %s, but the rest of its folder as %s; if it was "
                        "cut short, fix it and ingest again with --replace",
                        items[i]->path, items[i]->first.puzzle->name, usual->name);
    }
    if (notices > MAX_NOTICES)
        pz_warn("... and %s like that", pz_format_amount(notices - MAX_NOTICES, "more file").text);
}

static void warn_of_nested_copies(const input_list *tests) {
    for (size_t i = 0; i < tests->count; i++) {
        const pz_input *input = &tests->items[i]->input;
        if (!tests->items[i]->has_nested_copy)
            continue;
        pz_warn("warning: %s/%s does not replace %s/%s/%s, whose name has an archive's top "
                "folder; to keep only these tests, drop the dataset and ingest again",
                input->dataset, input->name, input->dataset, input->dataset, input->name);
        return;
    }
}

static void describe_stored(const pz_invocation *invocation, const pz_ingest *ingest, bool dry) {
    uint64_t inputs = 0, cases = 0;
    for (size_t i = 0; i < ingest->stage.count; i++) {
        const pz_staged *staged = &ingest->stage.items[i];
        if (staged->outcome != PZ_STAGED_KNOWN && staged->outcome != PZ_STAGED_KEPT &&
            staged->outcome != PZ_STAGED_DROPPED) {
            inputs++;
            cases += staged->input.cases;
        }
    }
    if (inputs == 0)
        pz_invocation_note(invocation, "Nothing is new; %s is unchanged.",
                           ingest->options.store.path);
    else
        pz_invocation_note(invocation, "%s %s in %s: %s, %s new.", dry ? "Would store" : "Stored",
                           pz_format_amount(inputs, "input").text, ingest->options.store.path,
                           pz_format_amount(cases, "case").text,
                           pz_format_count(ingest->new_cases).text);
}

static void describe_forecast(const pz_invocation *invocation, const pz_ingest *ingest) {
    const pz_forecast *forecast = &ingest->forecast;
    if (forecast->cases == 0) {
        pz_invocation_note(invocation, "Nothing is left to solve.");
        return;
    }
    PZ_AUTO(pz_buffer) cost = {0};
    pz_forecast_describe(forecast, &cost);
    pz_invocation_note(invocation, "To solve: %s, in %s%s.",
                       pz_format_amount(forecast->cases, "case").text, pz_buffer_text(&cost),
                       forecast->lists_follow ? ", and then their lists" : "");
}

void pz_print_ingest_summary(const pz_invocation *invocation, const pz_ingest *ingest) {
    const bool dry = ingest->options.store.mode == PZ_STORE_DRY_RUN;
    const pz_merge_summary *merged = &ingest->merged;
    const input_list tests = list_inputs(ingest, true);
    describe_inputs(invocation, ingest);
    describe_notices(invocation, ingest);
    describe_skipped(invocation, ingest);
    describe_omissions(invocation, &ingest->stage.omissions);
    describe_beyond_judge(invocation, &tests);
    warn_of_nested_copies(&tests);
    describe_repeats(invocation, &tests);
    warn_of_odd_puzzles(&tests);
    free(tests.items);

    if (ingest->stage.count > 0 || ingest->database_count == 0)
        describe_stored(invocation, ingest, dry);
    if (ingest->database_count > 0)
        pz_invocation_note(invocation, "%s %s into %s: %s, %s, %s.", dry ? "Would merge" : "Merged",
                           pz_format_amount(ingest->database_count, "database").text,
                           ingest->options.store.path,
                           pz_format_amount(merged->inputs, "input").text,
                           pz_format_amount(merged->new_cases, "new case").text,
                           pz_format_amount(merged->new_results, "new result").text);
    if (merged->new_units > 0)
        pz_invocation_note(invocation, "%s %s of unfinished jobs, from which crunch will go on.",
                           dry ? "Would add" : "Added",
                           pz_format_amount(merged->new_units, "saved unit").text);
    if (merged->searches_gain)
        pz_invocation_note(invocation,
                           "%s the progress of open searches, from which crunch will go on.",
                           dry ? "Would add" : "Added");
    if (ingest->has_forecast)
        describe_forecast(invocation, ingest);
    if (ingest->mismatches > 0)
        pz_warn("Results that are known already disagree with %s.",
                pz_format_amount(ingest->mismatches, "expected answer").text);
}
