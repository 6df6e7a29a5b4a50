/* Pairing. Sorting the members by stem brings each input and its answers together, best first.
 * Those that are left over are sorted again by each looser key of naming.h. */
#include "package/pairing.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"

typedef struct {
    const pz_member *member;
    char *key;
    uint32_t rank; /* inputs before answers */
} keyed_member;

enum { PLAIN_INPUT, OTHER_INPUT, UNCLEAR_INPUT, ANSWERED_INPUT, BEST_ANSWER };

static uint32_t rank_of(const pz_member *member, bool answered, bool by_words) {
    if (answered)
        return ANSWERED_INPUT;
    if (member->role == PZ_ROLE_ANSWER)
        return BEST_ANSWER + pz_answer_rank(member->name);
    if (by_words && pz_name_suggests_answer(member->name))
        return BEST_ANSWER + pz_answer_rank(member->name) + 1;
    if (member->role == PZ_ROLE_UNCLEAR)
        return UNCLEAR_INPUT;
    return pz_name_ends_with(member->name, ".in") ? PLAIN_INPUT : OTHER_INPUT;
}

static int compare_keyed(const void *a, const void *b) {
    const keyed_member *left = a, *right = b;
    const int order = strcmp(left->key, right->key);
    if (order != 0)
        return order;
    if (left->rank != right->rank)
        return left->rank < right->rank ? -1 : 1;
    return (left->member > right->member) - (left->member < right->member);
}

/* 1.in and 1.in.gz have one name, and share the answer. */
static void pair_group(const pz_package *package, const keyed_member *group, size_t count,
                       pz_pairing *pairs) {
    const pz_member *input = group[0].member, *best = NULL;
    if (group[0].rank >= BEST_ANSWER)
        return;
    for (size_t i = count; i-- > 0;) {
        const pz_member *member = group[i].member;
        pz_pairing *pair = &pairs[member - package->members];
        if (group[i].rank >= BEST_ANSWER) {
            pair->input = input;
            best = member;
        } else if (!pair->answer && strcmp(member->name, input->name) == 0) {
            pair->answer = best;
        }
    }
}

static void pair_by(const pz_package *package, char *(*key_of)(const char *), pz_pairing *pairs) {
    const bool by_words = key_of == pz_name_word_key;
    keyed_member *tests = pz_xcalloc(package->count, sizeof *tests);
    size_t count = 0;
    for (size_t i = 0; i < package->count; i++) {
        const pz_member *member = &package->members[i];
        const bool eligible =
            !by_words || member->role == PZ_ROLE_ANSWER || pz_name_suggests_answer(member->name) ||
            pz_name_has_input_word(member->name); /* ok.in is not the input of output.txt */
        if (member->role != PZ_ROLE_OTHER && !pairs[i].input && eligible)
            tests[count++] = (keyed_member){member, key_of(member->name),
                                            rank_of(member, pairs[i].answer, by_words)};
    }
    qsort(tests, count, sizeof *tests, compare_keyed);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(tests[end].key, tests[first].key) == 0)
            end++;
        pair_group(package, &tests[first], end - first, pairs);
    }
    for (size_t i = 0; i < count; i++)
        free(tests[i].key);
    free(tests);
}

pz_pairing *pz_pair_members(const pz_package *package) {
    pz_pairing *pairs = pz_xcalloc(package->count, sizeof *pairs);
    pair_by(package, pz_name_stem, pairs);
    pair_by(package, pz_name_convention_key, pairs);
    pair_by(package, pz_name_word_key, pairs);
    return pairs;
}

bool pz_is_conventional_pair(const pz_member *input, const pz_member *answer) {
    char *left = pz_name_convention_key(input->name), *right = pz_name_convention_key(answer->name);
    const bool same = strcmp(left, right) == 0;
    free(left);
    free(right);
    return same;
}

static char *existing(const char *path, const char *ending, const char *const *excludes) {
    char *whole = pz_xasprintf("%s%s", path, ending);
    if (pz_is_plain_file(whole) && !pz_is_excluded(excludes, whole))
        return whole;
    free(whole);
    return NULL;
}

static char *uncompressed_name(const char *path) {
    return pz_xstrndup(path, pz_uncompressed_length(path));
}

char *pz_find_answer_beside(const char *path, const char *const *excludes) {
    char *input = uncompressed_name(path), *found = NULL, *candidate;
    for (uint32_t i = 0; !found && (candidate = pz_answer_candidate(input, i)); i++) {
        found = existing(candidate, "", excludes);
        for (const char *const *ending = pz_compressed_endings; !found && *ending; ending++)
            found = existing(candidate, *ending, excludes);
        free(candidate);
    }
    free(input);
    return found;
}

bool pz_is_named_like_answer(const char *path) {
    char *name = uncompressed_name(pz_base_name(path));
    const bool answer = pz_name_role(name) == PZ_ROLE_ANSWER;
    free(name);
    return answer;
}

static pz_file_id id_of(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 ? (pz_file_id){info.st_dev, info.st_ino} : (pz_file_id){0};
}

static int compare_ids(const void *a, const void *b) {
    return memcmp(a, b, sizeof(pz_file_id));
}

pz_loose_answers pz_loose_answers_find(const char *const *paths, size_t count,
                                       const char *const *excludes) {
    pz_loose_answers answers = {pz_xcalloc(count, sizeof(pz_file_id)), 0};
    for (size_t i = 0; i < count; i++) {
        const bool input = pz_is_plain_file(paths[i]) && !pz_is_named_like_answer(paths[i]) &&
                           !pz_is_excluded(excludes, paths[i]);
        char *answer = input ? pz_find_answer_beside(paths[i], excludes) : NULL;
        if (answer)
            answers.items[answers.count++] = id_of(answer);
        free(answer);
    }
    qsort(answers.items, answers.count, sizeof(pz_file_id), compare_ids);
    return answers;
}

bool pz_loose_answers_contain(const pz_loose_answers *answers, const char *path) {
    const pz_file_id id = id_of(path);
    return bsearch(&id, answers->items, answers->count, sizeof id, compare_ids) != NULL;
}
