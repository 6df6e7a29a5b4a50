/* Students do not keep a package's folders or its convention: the output for data/secret/03.in may
 * come as secret/03.ans, 3.out or output3.txt. So names are compared by their gist, here "3". Each
 * file goes to the test whose name it is closest to, and each test takes the closest of its files.
 * A tie is never broken by chance, because a verdict on the wrong file would look like any other.
 */
#include "judge/matching.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

typedef struct {
    char *key, *gist;
    size_t index;
} known_name;

/* Past a word that only says that this is a test, if a number follows. */
static const char *skip_filler(const char *prefix) {
    static const char *const fillers[] = {"input", "in", "i", "test", "grader_test"};
    for (size_t i = 0; i < PZ_COUNT_OF(fillers); i++) {
        const size_t length = strlen(fillers[i]);
        if (strncasecmp(prefix, fillers[i], length) != 0)
            continue;
        const char *number = prefix + length + strspn(prefix + length, "-_. ");
        if (isdigit((uint8_t)*number))
            return number;
    }
    return prefix;
}

/* The stem in lower case, with no filler, no leading zeros and one kind of separator. */
static char *find_gist(const char *key) {
    char *gist = pz_xstrdup(skip_filler(pz_base_name(key))), *end = gist;
    for (const char *at = gist; *at; at++) {
        const bool in_number = end > gist && isdigit((uint8_t)end[-1]);
        if (strchr("_. ", *at))
            *end++ = '-';
        else if (*at != '0' || in_number || !isdigit((uint8_t)at[1]))
            *end++ = (char)tolower((uint8_t)*at);
    }
    *end = '\0';
    return gist;
}

static known_name know(const char *name, size_t index) {
    char *key = pz_name_key(name);
    return (known_name){key, find_gist(key), index};
}

static void forget(known_name *name) {
    free(name->key);
    free(name->gist);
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

enum { SAME_PREFIX = 1, NO_OTHER_FOLDER = 2, SHARED_FOLDER = 4 };

static uint32_t closeness(const char *test, const char *output) {
    const char *test_prefix = pz_base_name(test), *output_prefix = pz_base_name(output);
    size_t test_rest = (size_t)(test_prefix - test), output_rest = (size_t)(output_prefix - output);
    uint32_t score = strcmp(test_prefix, output_prefix) == 0 ? SAME_PREFIX : 0;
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
static bool may_be_the_jurys(const pz_member *member, const pz_input *test) {
    return pz_answer_rank(member->name) < pz_answer_rank("1.out") ||
           (test->answer_name &&
            !strcmp(pz_base_name(member->name), pz_base_name(test->answer_name)));
}

static bool lie_together(const pz_member *a, const pz_member *b) {
    const ptrdiff_t folder = pz_base_name(a->name) - a->name;
    return folder == pz_base_name(b->name) - b->name && !memcmp(a->name, b->name, (size_t)folder);
}

/* Files in different folders may be different people's, so their names alone never decide. */
static void offer(pz_match *match, const pz_member *member, const pz_input *test, uint32_t score) {
    const bool own = !may_be_the_jurys(member, test);
    const uint32_t place = score / NO_OTHER_FOLDER;
    const uint32_t fit =
        (2 * own + score % NO_OTHER_FOLDER) * PREFERENCES + preference(member, test);
    const bool level = match->output && place == match->place;
    if (own)
        match->own = member;
    if (level && (match->apart || !lie_together(member, match->output))) {
        match->rival = match->apart ? match->rival : member;
        match->apart = true;
    } else if (level && fit == match->fit) {
        match->rival = member;
    } else if (!match->output || place > match->place || (level && fit > match->fit)) {
        *match = (pz_match){.output = member, .own = match->own, .place = place, .fit = fit};
    }
}

static int compare_gists(const void *a, const void *b) {
    return strcmp(((const known_name *)a)->gist, ((const known_name *)b)->gist);
}

typedef struct {
    const pz_input *const *inputs;
    known_name *sorted; /* by gist */
    size_t count;
} test_index;

static void place(const test_index *tests, const known_name *output, const pz_member *member,
                  pz_match *matches) {
    const known_name *first =
        bsearch(output, tests->sorted, tests->count, sizeof *output, compare_gists);
    if (!first)
        return;
    while (first > tests->sorted && compare_gists(first - 1, output) == 0)
        first--;
    const known_name *end = first;
    uint32_t best = 0, ties = 0;
    for (; end < tests->sorted + tests->count && compare_gists(end, output) == 0; end++) {
        const uint32_t score = closeness(end->key, output->key);
        ties = score > best ? 1 : ties + (score == best);
        best = score > best ? score : best;
    }
    for (const known_name *test = first; test < end; test++) {
        const pz_input *input = tests->inputs[test->index];
        if (preference(member, input) == 0 || closeness(test->key, output->key) < best)
            continue;
        if (ties > 1)
            matches[test->index].unclear = member;
        else
            offer(&matches[test->index], member, input, best);
    }
}

void pz_match_outputs(const pz_input *const *tests, size_t count, const pz_package *outputs,
                      pz_match *matches) {
    const test_index index = {tests, pz_xcalloc(count, sizeof(known_name)), count};
    for (size_t i = 0; i < count; i++) {
        index.sorted[i] = know(tests[i]->name, i);
        matches[i] = (pz_match){0};
    }
    qsort(index.sorted, count, sizeof(known_name), compare_gists);
    for (size_t i = 0; i < outputs->count; i++) {
        const pz_member *member = &outputs->members[i];
        if (member->role == PZ_ROLE_OTHER)
            continue;
        known_name output = know(member->name, i);
        place(&index, &output, member, matches);
        forget(&output);
    }
    for (size_t i = 0; i < count; i++) {
        pz_match *match = &matches[i];
        if (match->own && !match->rival && may_be_the_jurys(match->output, tests[i]))
            match->rival = match->own; /* in a folder that suits the test less */
        forget(&index.sorted[i]);
    }
    free(index.sorted);
}
