#include "judge/authors.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

#include "base/memory.h"
#include "base/words.h"
#include "puzzles/registry.h"

/* Whether a folder's name has only words for a part of the work, so that it is nobody's name. Only
 * some words may have an index: part2 is a part, but solution2 and hw_12345 may be students. */
static bool is_work_folder(const char *folder) {
    static const char *const indexed[] = {"part",     "task", "subtask", "problem", "exercise",
                                          "question", "set",  "hw",      "lab",     NULL};
    static const char *const plain[] = {
        "data",  "sample", "secret",  "test",    "tests",    "out",      "output", "outputs",
        "easy",  "medium", "hard",    "small",   "large",    "extra",    "bonus",  "src",
        "build", "bin",    "results", "answers", "solution", "homework", NULL};
    bool has_role_word = false, may_be_index = false, known = true;
    char *stem = pz_find_stem(folder, &has_role_word), *rest = stem;
    const bool has_word = *stem || has_role_word;
    for (const char *word; known && *(word = strsep(&rest, "-"));) {
        const bool is_index = may_be_index && strlen(word) <= (isdigit((uint8_t)*word) ? 2 : 1);
        may_be_index = pz_is_one_of(word, indexed);
        known = is_index || may_be_index || pz_is_one_of(word, plain) ||
                pz_is_one_of(word, pz_puzzle_names);
    }
    free(stem);
    return has_word && known;
}

static bool is_folder_of(const pz_parsed_name *test, const char *folder) {
    for (uint32_t i = 0; i < test->depth; i++)
        if (strcasecmp(folder, test->folders[i]) == 0)
            return true;
    return false;
}

bool pz_may_be_student_folder(const pz_matcher *matcher, const char *folder) {
    for (size_t i = 0; i < pz_matcher_test_count(matcher); i++)
        if (is_folder_of(pz_matcher_test_name(matcher, i), folder))
            return false;
    return !is_work_folder(folder);
}

static bool is_named_after(const pz_parsed_name *test, const char *folder) {
    char *stem = pz_find_stem(folder, &(bool){false});
    const bool same = *stem && strcmp(stem, test->stem) == 0;
    free(stem);
    return same;
}

/* The folders of an output that may be a student's name, each ended by a slash. */
static char *find_author(const pz_parsed_name *output, const pz_parsed_name *test) {
    pz_buffer author = {0};
    for (uint32_t i = 0; i < output->depth; i++) {
        const char *folder = output->folders[i];
        if (!is_folder_of(test, folder) && !is_named_after(test, folder) && !is_work_folder(folder))
            pz_buffer_printf(&author, "%s/", folder);
    }
    return pz_buffer_detach(&author);
}

static const pz_parsed_name *matched_name(const pz_outputs *outputs, const pz_match *match) {
    const bool may_be_judged = match->output && (!match->tie || match->may_be_copies);
    return may_be_judged ? pz_output_name(outputs, match->output) : NULL;
}

static bool all_keep_their_folders(const pz_matcher *matcher, const pz_outputs *outputs,
                                   const pz_match *matches) {
    for (size_t i = 0; i < pz_matcher_test_count(matcher); i++) {
        const pz_parsed_name *name = matched_name(outputs, &matches[i]);
        if (name && !(name->depth && is_folder_of(pz_matcher_test_name(matcher, i),
                                                  name->folders[name->depth - 1])))
            return false;
    }
    return true;
}

/* All outputs must have the same author. If they all keep their tests' folders, as secret/1.out and
 * old/sample/1.out do, it is enough that each author is a prefix of the longest. */
bool pz_find_two_authors(const pz_matcher *matcher, const pz_outputs *outputs,
                         const pz_match *matches, const pz_student_file *found[2]) {
    const bool may_nest = all_keep_their_folders(matcher, outputs, matches);
    char *longest = NULL;
    found[1] = NULL;
    for (size_t i = 0; i < pz_matcher_test_count(matcher) && !found[1]; i++) {
        const pz_parsed_name *name = matched_name(outputs, &matches[i]);
        if (!name)
            continue;
        char *author = find_author(name, pz_matcher_test_name(matcher, i));
        const size_t compared =
            longest && may_nest ? MIN(strlen(author), strlen(longest)) : SIZE_MAX;
        if (longest && strncmp(author, longest, compared) != 0) {
            found[1] = matches[i].output;
        } else if (!longest || strlen(author) > strlen(longest)) {
            free(longest);
            longest = pz_xstrdup(author);
            found[0] = matches[i].output;
        }
        free(author);
    }
    free(longest);
    return found[1] != NULL;
}
