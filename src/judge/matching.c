/* Students do not keep a package's folders or its convention: the output for data/secret/03.in may
 * come as secret/03.ans, 3.out or output3.txt. So names are compared by their stem, here "3". Each
 * file goes to the test whose name it is closest to, and each test takes the closest of its files.
 * A tie is never broken by chance: a verdict on the wrong file would look like any other. */
#include "judge/matching.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

typedef struct {
    char *key, *stem;
    size_t index;
} parsed_name;

/* Skips a word such as "test" if a number follows it. */
static const char *skip_test_word(const char *base) {
    static const char *const words[] = {"input", "in", "i", "test", "grader_test"};
    for (size_t i = 0; i < PZ_COUNT_OF(words); i++) {
        const size_t length = strlen(words[i]);
        if (strncasecmp(base, words[i], length) != 0)
            continue;
        const char *number = base + length + strspn(base + length, "-_. ");
        if (isdigit((uint8_t)*number))
            return number;
    }
    return base;
}

/* The base name in lower case, with no such word, no leading zeros and one kind of separator. */
static char *find_stem(const char *key) {
    char *stem = pz_xstrdup(skip_test_word(pz_base_name(key))), *end = stem;
    for (const char *at = stem; *at; at++) {
        const bool in_number = end > stem && isdigit((uint8_t)end[-1]);
        if (strchr("_. ", *at))
            *end++ = '-';
        else if (*at != '0' || in_number || !isdigit((uint8_t)at[1]))
            *end++ = (char)tolower((uint8_t)*at);
    }
    *end = '\0';
    return stem;
}

static parsed_name parse_name(const char *name, size_t index) {
    char *key = pz_name_key(name);
    return (parsed_name){key, find_stem(key), index};
}

static void free_name(parsed_name *name) {
    free(name->key);
    free(name->stem);
}

/* Takes the last folder off the first `*length` bytes of a key, which end in a slash. */
static pz_bytes take_folder(const char *key, size_t *length) {
    if (*length == 0)
        return (pz_bytes){0};
    const size_t end = *length - 1;
    const char *slash = memrchr(key, '/', end);
    *length = slash ? (size_t)(slash + 1 - key) : 0;
    return (pz_bytes){(const uint8_t *)key + *length, end - *length};
}

enum { SAME_BASE = 1, NO_OTHER_FOLDER = 2, SHARED_FOLDER = 4 };

static uint32_t closeness(const char *test, const char *output) {
    const char *test_base = pz_base_name(test), *output_base = pz_base_name(output);
    size_t test_rest = (size_t)(test_base - test), output_rest = (size_t)(output_base - output);
    uint32_t score = strcmp(test_base, output_base) == 0 ? SAME_BASE : 0;
    for (;; score += SHARED_FOLDER) {
        const pz_bytes folder = take_folder(test, &test_rest);
        if (folder.size == 0)
            return score + NO_OTHER_FOLDER;
        if (!pz_bytes_equal(folder, take_folder(output, &output_rest)))
            return score;
    }
}

enum { PREFERENCES = 16 };

/* 0 for a file that is no output. The order is the reverse of ingest's, with .out before .ans. A
 * bare 3.txt will do, unless it is the test itself. */
static uint32_t preference(const pz_member *member, const pz_input *test) {
    if (member->role == PZ_ROLE_ANSWER)
        return 2 + pz_answer_rank(member->name);
    const char *base = pz_base_name(member->name);
    return pz_name_ends_with(base, ".txt") && !pz_name_ends_with(base, ".in.txt") &&
           tolower((uint8_t)base[0]) != 'i' && strcmp(base, pz_base_name(test->name)) != 0;
}

/* Students often hand back the package that they were given, with its answers. */
static bool is_named_like_jury_answer(const pz_member *member, const pz_input *test) {
    return pz_answer_rank(member->name) < pz_answer_rank("1.out") ||
           (test->answer_name &&
            !strcmp(pz_base_name(member->name), pz_base_name(test->answer_name)));
}

static bool same_folder(const pz_member *a, const pz_member *b) {
    const ptrdiff_t folder = pz_base_name(a->name) - a->name;
    return folder == pz_base_name(b->name) - b->name && !memcmp(a->name, b->name, (size_t)folder);
}

/* Files in different folders may be different people's, so their names alone never decide. */
static void consider(pz_match *match, const pz_member *member, const pz_input *test,
                     uint32_t score) {
    const bool own = !is_named_like_jury_answer(member, test);
    const uint32_t folder_fit = score / NO_OTHER_FOLDER;
    const uint32_t name_fit =
        (2 * own + score % NO_OTHER_FOLDER) * PREFERENCES + preference(member, test);
    const bool equal = match->output && folder_fit == match->folder_fit;
    if (own)
        match->own = member;
    if (equal && (match->other_folder || !same_folder(member, match->output))) {
        match->tie = match->other_folder ? match->tie : member;
        match->other_folder = true;
    } else if (equal && name_fit == match->name_fit) {
        match->tie = member;
    } else if (!match->output || folder_fit > match->folder_fit ||
               (equal && name_fit > match->name_fit)) {
        *match = (pz_match){
            .output = member, .own = match->own, .folder_fit = folder_fit, .name_fit = name_fit};
    }
}

static int compare_stems(const void *a, const void *b) {
    return strcmp(((const parsed_name *)a)->stem, ((const parsed_name *)b)->stem);
}

typedef struct {
    const pz_input *const *inputs;
    parsed_name *sorted; /* by stem */
    size_t count;
} test_index;

static void match_file(const test_index *tests, const parsed_name *output, const pz_member *member,
                       pz_match *matches) {
    const parsed_name *first =
        bsearch(output, tests->sorted, tests->count, sizeof *output, compare_stems);
    if (!first)
        return;
    while (first > tests->sorted && compare_stems(first - 1, output) == 0)
        first--;
    const parsed_name *end = first;
    uint32_t best = 0, ties = 0;
    for (; end < tests->sorted + tests->count && compare_stems(end, output) == 0; end++) {
        const uint32_t score = closeness(end->key, output->key);
        ties = score > best ? 1 : ties + (score == best);
        best = score > best ? score : best;
    }
    for (const parsed_name *test = first; test < end; test++) {
        const pz_input *input = tests->inputs[test->index];
        if (preference(member, input) == 0 || closeness(test->key, output->key) < best)
            continue;
        if (ties > 1)
            matches[test->index].ambiguous = member;
        else
            consider(&matches[test->index], member, input, best);
    }
}

void pz_match_outputs(const pz_input *const *tests, size_t count, const pz_package *outputs,
                      pz_match *matches) {
    const test_index index = {tests, pz_xcalloc(count, sizeof(parsed_name)), count};
    for (size_t i = 0; i < count; i++) {
        index.sorted[i] = parse_name(tests[i]->name, i);
        matches[i] = (pz_match){0};
    }
    qsort(index.sorted, count, sizeof(parsed_name), compare_stems);
    for (size_t i = 0; i < outputs->count; i++) {
        const pz_member *member = &outputs->members[i];
        if (member->role == PZ_ROLE_OTHER)
            continue;
        parsed_name output = parse_name(member->name, i);
        match_file(&index, &output, member, matches);
        free_name(&output);
    }
    for (size_t i = 0; i < count; i++) {
        pz_match *match = &matches[i];
        if (match->own && !match->tie && is_named_like_jury_answer(match->output, tests[i]))
            match->tie = match->own; /* in a folder that suits the test less */
        free_name(&index.sorted[i]);
    }
    free(index.sorted);
}
