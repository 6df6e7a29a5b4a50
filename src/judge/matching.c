/* Students keep neither a package's folders nor its convention: the output for data/secret/03.in
 * may come as secret/03.ans, hw/3.out or result3.txt. So names are compared by their keys, here
 * "data/secret/3", "secret/3", "hw/3" and "result-3", and from the end: a file fits the tests that
 * share the most words with it. The index holds every ending of every test's key, so that a file
 * needs a few binary searches however many tests there are. */
#include "judge/matching.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/checksum.h"
#include "base/memory.h"
#include "package/naming.h"

/* An entry's first character says where its ending starts. So "3" fits 3.in before secret/3.in, and
 * that before big-3.in. */
enum { WHOLE_KEY = 'a', AT_FOLDER, AT_WORD };

/* Returns the next shorter ending, or NULL. */
static char *next_ending(char *ending) {
    char *separator = strpbrk(ending, "/-");
    return separator ? separator + 1 : NULL;
}

/* The length of the base name's key. It is 0 for input.txt, which only its folder tells apart. */
static size_t own_key_length(const char *path) {
    PZ_AUTO_FREE char *key = pz_name_key(pz_base_name(path));
    return strlen(key);
}

/* A folder may be written as a word: sample01.out is for sample/01.in. */
static char *entry_text(int start, const char *ending) {
    char *text = pz_xasprintf("%c%s", start, ending);
    for (char *slash = text; (slash = strchr(slash, '/'));)
        *slash = '-';
    return text;
}

static void add_entry(pz_matcher *matcher, int start, const char *ending, size_t test) {
    matcher->entries =
        pz_grow(matcher->entries, matcher->count, &matcher->capacity, sizeof *matcher->entries);
    matcher->entries[matcher->count++] = (struct pz_name_entry){entry_text(start, ending), test};
}

pz_matcher pz_matcher_of(const pz_test *tests, size_t count) {
    pz_matcher matcher = {0};
    for (size_t test = 0; test < count; test++) {
        PZ_AUTO_FREE char *key = pz_name_key(tests[test].input_name);
        add_entry(&matcher, WHOLE_KEY, key, test);
        for (char *ending = key; (ending = next_ending(ending));)
            add_entry(&matcher, ending[-1] == '/' ? AT_FOLDER : AT_WORD, ending, test);
        if (own_key_length(tests[test].input_name) == 0)
            add_entry(&matcher, AT_FOLDER, "", test);
    }
    if (matcher.entries)
        qsort(matcher.entries, matcher.count, sizeof *matcher.entries, pz_compare_names);
    return matcher;
}

void pz_matcher_free(pz_matcher *matcher) {
    for (size_t i = 0; i < matcher->count; i++)
        free(matcher->entries[i].text);
    free(matcher->entries);
}

/* The first entry that is not before `text` or, if `past`, the first that is after it. */
static size_t search(const pz_matcher *matcher, const char *text, bool past) {
    size_t low = 0;
    for (size_t high = matcher->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (strcmp(matcher->entries[middle].text, text) < (int)past)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static pz_fit find_ending(const pz_matcher *matcher, const char *ending) {
    pz_fit fit = {0};
    for (int start = WHOLE_KEY; start <= AT_WORD && fit.count == 0; start++) {
        PZ_AUTO_FREE char *text = entry_text(start, ending);
        const size_t first = search(matcher, text, false), end = search(matcher, text, true);
        if (end > first)
            fit = (pz_fit){&matcher->entries[first], .count = end - first};
    }
    return fit;
}

static pz_fit find_name(const pz_matcher *matcher, const char *name) {
    const size_t own_length = own_key_length(name);
    PZ_AUTO_FREE char *key = pz_name_key(name);
    for (char *ending = key; ending; ending = next_ending(ending)) {
        pz_fit fit = find_ending(matcher, ending);
        if (fit.count == 0)
            continue;
        const char *own = key + strlen(key) - own_length;
        if (ending > own)
            fit.spare_words =
                pz_checksum_bytes(0, (pz_bytes){(const uint8_t *)own, (size_t)(ending - own)});
        return fit;
    }
    return own_length == 0 ? find_ending(matcher, "") : (pz_fit){0};
}

/* The name without the number of a copy, as in "3 (1).out" and Canvas's 3-1.out; or NULL. */
static char *without_copy_number(const char *name, bool is_from_canvas) {
    const char *base = pz_base_name(name), *dot = strrchr(base, '.');
    const char *end = dot ? dot : base + strlen(base);
    const bool bracket = end > base && end[-1] == ')';
    const char *number = end - bracket;
    while (number > base && isdigit((uint8_t)number[-1]))
        number--;
    if (number < base + 2 || !isdigit((uint8_t)*number) || number[-1] != (bracket ? '(' : '-') ||
        !(bracket || is_from_canvas))
        return NULL;
    return pz_xasprintf("%.*s%s", (int)(number - 1 - name), name, end);
}

pz_fit pz_matcher_find(const pz_matcher *matcher, const char *name, bool is_from_canvas) {
    const pz_fit fit = find_name(matcher, name);
    const bool is_exact = fit.count > 0 && !fit.spare_words;
    PZ_AUTO_FREE char *original = is_exact ? NULL : without_copy_number(name, is_from_canvas);
    return original ? find_name(matcher, original) : fit;
}

pz_name_kind pz_kind_of_name(const char *name) {
    const char *base = pz_base_name(name), *dot = strrchr(base, '.');
    const pz_role role = pz_name_role(base);
    if (role == PZ_ROLE_OTHER)
        return PZ_NAMED_OTHER;
    if (role == PZ_ROLE_ANSWER || pz_name_suggests_answer(name))
        return PZ_NAMED_OUTPUT;
    const bool is_text = !dot || (pz_name_ends_with(base, ".txt") && !strcasestr(base, ".in."));
    return is_text && !pz_name_has_input_word(base) ? PZ_NAMED_TEXT : PZ_NAMED_INPUT;
}
