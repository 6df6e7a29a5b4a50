/* Students do not keep a package's folders or its convention: the output for data/secret/03.in may
 * come as secret/03.ans, 3.out or 3_output.txt. So names are compared by their stem, here "3". Each
 * file goes to the test whose name it is closest to, and each test takes the closest of its files.
 * A tie is never broken by chance: a verdict on the wrong file would look like any other.
 *
 * Closeness counts, in this order: the innermost folders that two names share, whether those are
 * all of the test's folders, and how alike the base names are spelled. The index has an entry
 * for each test and each closeness that a name could have to it, so a file finds its test in a few
 * binary searches even if all tests have one stem, as t1/input.txt and t2/input.txt do. */
#include "judge/matching.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

#include "base/memory.h"
#include "puzzles/registry.h"

/* A closeness is a spelling, plus the weights of the folders. */
enum { STEM, KEY, BASE, SPELLINGS };
enum { NO_OTHER_FOLDER = SPELLINGS, SHARED_FOLDER = 2 * SPELLINGS };

typedef struct {
    char *text, *key;     /* which the other strings but the stem point into */
    const char **folders; /* the outermost first */
    uint32_t depth;
    char *stem;
    const char *spellings[SPELLINGS]; /* of 03_output.txt: "3-", "03_input" and "03_output" */
    bool has_role_word;               /* such as "input" or "output" */
    bool is_from_handout;             /* as 1.ans is if 1.in lies beside it */
} parsed_name;

typedef struct {
    char *key;
    size_t test;
} index_entry;

struct pz_matcher {
    const pz_test *tests;
    parsed_name *names;
    size_t count;
    index_entry *entries; /* by key */
    size_t entry_count, entry_capacity;
    uint32_t max_depth;
};

/* Names. */

static const char separators[] = "-_. ";

static bool is_word(const char *word, size_t length, const char *known) {
    return length == strlen(known) && strncasecmp(word, known, length) == 0;
}

/* The words and numbers of a base name or a folder, in lower case and with no leading zeros. Words
 * that only say that this is a test, or which side of one, are left out. */
static char *find_stem(const char *text, bool *has_role_word) {
    pz_buffer stem = {0};
    if (strncasecmp(text, "grader_test", strlen("grader_test")) == 0)
        text += strlen("grader_");
    while (*(text += strspn(text, separators))) {
        const bool number = isdigit((uint8_t)*text);
        while (*text == '0' && isdigit((uint8_t)text[1]))
            text++;
        const size_t length = number ? strspn(text, "0123456789") : strcspn(text, "-_. 0123456789");
        const char *word = text;
        text += length;
        const bool leads = stem.size == 0 && isdigit((uint8_t)text[strspn(text, separators)]);
        const bool role = is_word(word, length, "input") || is_word(word, length, "in");
        *has_role_word |= role;
        if (role || (leads && is_word(word, length, "test")))
            continue;
        for (; word < text; word++)
            pz_buffer_append(&stem, &(char){(char)tolower((uint8_t)*word)}, 1);
        pz_buffer_puts(&stem, "-");
    }
    return pz_buffer_detach(&stem);
}

/* Release 1.0.0 stored names without their zero-width joiners. */
static char *without_joiners(char *text) {
    const size_t joiner = strlen("\u200c");
    char *kept = text;
    for (const char *at = text; *at;)
        if (strncmp(at, "\u200c", joiner) == 0 || strncmp(at, "\u200d", joiner) == 0)
            at += joiner;
        else
            *kept++ = *at++;
    *kept = '\0';
    return text;
}

static parsed_name parse_name(const char *name) {
    parsed_name parsed = {.text = without_joiners(pz_name_stem(name)),
                          .key = without_joiners(pz_name_word_key(name))};
    size_t capacity = 0;
    char *part = parsed.text;
    for (char *slash; (slash = strchr(part, '/')); part = slash + 1) {
        *slash = '\0';
        if (!*part)
            continue;
        parsed.folders = pz_grow(parsed.folders, parsed.depth, &capacity, sizeof *parsed.folders);
        parsed.folders[parsed.depth++] = part;
    }
    parsed.spellings[BASE] = part;
    parsed.spellings[KEY] = pz_base_name(parsed.key);
    parsed.spellings[STEM] = parsed.stem = find_stem(parsed.spellings[KEY], &parsed.has_role_word);
    return parsed;
}

static void free_name(parsed_name *name) {
    free(name->text);
    free(name->key);
    free(name->folders);
    free(name->stem);
}

struct pz_outputs {
    const pz_student_file *files;
    parsed_name *names; /* all zero for a file that cannot be an output */
    size_t count;
    bool is_one_student;
};

static bool has_jury_ending(const pz_student_file *file) {
    return pz_answer_rank(file->name) < pz_answer_rank("1.out");
}

/* Students often hand back the package that they were given, with its answers. */
static void find_handout_answers(pz_outputs *outputs) {
    char **inputs = pz_xcalloc(outputs->count + 1, sizeof *inputs);
    size_t count = 0;
    for (size_t i = 0; i < outputs->count; i++)
        if (outputs->files[i].role != PZ_ROLE_ANSWER)
            inputs[count++] = pz_name_stem(outputs->files[i].name);
    qsort(inputs, count, sizeof *inputs, pz_compare_names);
    for (size_t i = 0; i < outputs->count && count > 0; i++) {
        if (!has_jury_ending(&outputs->files[i]))
            continue;
        char *stem = pz_name_stem(outputs->files[i].name);
        outputs->names[i].is_from_handout =
            bsearch(&stem, inputs, count, sizeof *inputs, pz_compare_names) != NULL;
        free(stem);
    }
    while (count > 0)
        free(inputs[--count]);
    free(inputs);
}

pz_outputs *pz_outputs_new(const pz_submission *submission) {
    pz_outputs *outputs = pz_xcalloc(1, sizeof *outputs);
    *outputs = (pz_outputs){submission->files, pz_xcalloc(submission->count, sizeof(parsed_name)),
                            submission->count, submission->is_one_student};
    for (size_t i = 0; i < outputs->count; i++) {
        const pz_student_file *file = &outputs->files[i];
        const bool is_text =
            pz_name_ends_with(file->name, ".txt") && !pz_name_ends_with(file->name, ".in.txt");
        if (file->role == PZ_ROLE_OTHER || (file->role != PZ_ROLE_ANSWER && !is_text))
            continue;
        parsed_name name = parse_name(file->name);
        if (file->role == PZ_ROLE_ANSWER || !name.has_role_word)
            outputs->names[i] = name;
        else
            free_name(&name);
    }
    find_handout_answers(outputs);
    return outputs;
}

void pz_outputs_free(pz_outputs *outputs) {
    for (size_t i = 0; i < outputs->count; i++)
        free_name(&outputs->names[i]);
    free(outputs->names);
    free(outputs);
}

/* The index. */

/* What two names have in common if they are this close. */
static void write_key(const parsed_name *name, uint32_t closeness, pz_buffer *key) {
    key->size = 0;
    pz_buffer_append(key, &(char){(char)('0' + closeness % SHARED_FOLDER)}, 1);
    pz_buffer_puts(key, name->spellings[closeness % SPELLINGS]);
    for (uint32_t shared = 1; shared <= closeness / SHARED_FOLDER; shared++) {
        pz_buffer_puts(key, "/");
        pz_buffer_puts(key, name->folders[name->depth - shared]);
    }
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const index_entry *)a)->key, ((const index_entry *)b)->key);
}

pz_matcher *pz_matcher_new(const pz_test *tests, size_t count) {
    pz_matcher *matcher = pz_xcalloc(1, sizeof *matcher);
    *matcher = (pz_matcher){tests, pz_xcalloc(count, sizeof(parsed_name)), .count = count};
    pz_buffer key = {0};
    for (size_t test = 0; test < count; test++) {
        const parsed_name name = matcher->names[test] = parse_name(tests[test].input_name);
        matcher->max_depth = name.depth > matcher->max_depth ? name.depth : matcher->max_depth;
        for (uint32_t closeness = 0; closeness < (name.depth + 1) * SHARED_FOLDER; closeness++) {
            if (closeness % SHARED_FOLDER >= NO_OTHER_FOLDER &&
                closeness / SHARED_FOLDER < name.depth)
                continue;
            write_key(&name, closeness, &key);
            matcher->entries = pz_grow(matcher->entries, matcher->entry_count,
                                       &matcher->entry_capacity, sizeof(index_entry));
            matcher->entries[matcher->entry_count++] =
                (index_entry){pz_xstrdup(pz_buffer_text(&key)), test};
        }
    }
    pz_buffer_free(&key);
    if (matcher->entries)
        qsort(matcher->entries, matcher->entry_count, sizeof(index_entry), compare_entries);
    return matcher;
}

void pz_matcher_free(pz_matcher *matcher) {
    if (!matcher)
        return;
    for (size_t i = 0; i < matcher->count; i++)
        free_name(&matcher->names[i]);
    for (size_t i = 0; i < matcher->entry_count; i++)
        free(matcher->entries[i].key);
    free(matcher->names);
    free(matcher->entries);
    free(matcher);
}

static bool entry_has_key(const pz_matcher *matcher, size_t entry, const char *key) {
    return entry < matcher->entry_count && strcmp(matcher->entries[entry].key, key) == 0;
}

/* The first entry whose key is not less than `key`. */
static size_t lower_bound(const pz_matcher *matcher, const char *key) {
    size_t low = 0;
    for (size_t high = matcher->entry_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (strcmp(matcher->entries[middle].key, key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Choosing among a test's files. */

enum { PREFERENCES = 16 };

/* 0 for a file that is no output. The order is the reverse of ingest's, with .out before .ans. A
 * bare 3.txt will do, unless it is the test itself. */
static uint32_t preference(const pz_student_file *file, const pz_test *test) {
    if (file->role == PZ_ROLE_ANSWER)
        return 2 + pz_answer_rank(file->name);
    return strcmp(pz_base_name(file->name), pz_base_name(test->input_name)) != 0;
}

static bool is_named_like_jury_answer(const pz_student_file *file, const pz_test *test) {
    return has_jury_ending(file) ||
           (test->input->answer_name &&
            strcmp(pz_base_name(file->name), pz_base_name(test->answer_name)) == 0);
}

static bool same_folder(const pz_student_file *a, const pz_student_file *b) {
    const ptrdiff_t folder = pz_base_name(a->name) - a->name;
    return folder == pz_base_name(b->name) - b->name && !memcmp(a->name, b->name, (size_t)folder);
}

/* Files in different folders may be different people's, so their names alone never decide. */
static void consider(pz_match *match, const pz_student_file *file, const pz_test *test,
                     uint32_t closeness) {
    const bool own = !is_named_like_jury_answer(file, test);
    const uint32_t folder_fit = closeness / NO_OTHER_FOLDER;
    const uint32_t name_fit =
        (2U * own + (closeness % SPELLINGS != STEM)) * PREFERENCES + preference(file, test);
    const bool equal = match->output && folder_fit == match->folder_fit;
    if (own)
        match->own = file;
    if (equal && (match->other_folder || !same_folder(file, match->output))) {
        match->tie = match->other_folder ? match->tie : file;
        match->other_folder = true;
        match->ties++;
    } else if (equal && name_fit == match->name_fit) {
        match->tie = file;
        match->ties++;
    } else if (!match->output || folder_fit > match->folder_fit ||
               (equal && name_fit > match->name_fit)) {
        *match =
            (pz_match){file, .own = match->own, .folder_fit = folder_fit, .name_fit = name_fit};
    }
}

/* A file that several tests fit equally is noted in `ambiguous`, at the first of their entries. */
static void match_file(const pz_matcher *matcher, const pz_student_file *file,
                       const parsed_name *name, pz_match *matches,
                       const pz_student_file **ambiguous) {
    const uint32_t depth = name->depth < matcher->max_depth ? name->depth : matcher->max_depth;
    pz_buffer buffer = {0};
    for (uint32_t closeness = (depth + 1) * SHARED_FOLDER; closeness-- > 0;) {
        write_key(name, closeness, &buffer);
        const char *key = pz_buffer_text(&buffer);
        const size_t entry = lower_bound(matcher, key);
        if (!entry_has_key(matcher, entry, key))
            continue;
        const size_t test = matcher->entries[entry].test;
        if (entry_has_key(matcher, entry + 1, key))
            ambiguous[entry] = file;
        else if (preference(file, &matcher->tests[test]) > 0 &&
                 !(name->is_from_handout && matches[test].own))
            consider(&matches[test], file, &matcher->tests[test], closeness);
        break;
    }
    pz_buffer_free(&buffer);
}

void pz_match_outputs(const pz_matcher *matcher, const pz_outputs *outputs, pz_match *matches) {
    const pz_student_file **ambiguous = pz_xcalloc(matcher->entry_count, sizeof(pz_student_file *));
    for (size_t i = 0; i < matcher->count; i++)
        matches[i] = (pz_match){0};
    /* The handout's answers come last, so that they count only for tests with no other output. */
    for (uint32_t from_handout = 0; from_handout <= 1; from_handout++)
        for (size_t i = 0; i < outputs->count; i++)
            if (outputs->names[i].text && outputs->names[i].is_from_handout == from_handout)
                match_file(matcher, &outputs->files[i], &outputs->names[i], matches, ambiguous);
    for (size_t entry = 0; entry < matcher->entry_count; entry++) {
        const size_t test = matcher->entries[entry].test;
        if (!ambiguous[entry])
            continue;
        if (entry_has_key(matcher, entry + 1, matcher->entries[entry].key))
            ambiguous[entry + 1] = ambiguous[entry];
        if (preference(ambiguous[entry], &matcher->tests[test]) > 0)
            matches[test].ambiguous = ambiguous[entry];
    }
    for (size_t i = 0; i < matcher->count; i++) {
        pz_match *match = &matches[i];
        if (match->own && !match->tie &&
            is_named_like_jury_answer(match->output, &matcher->tests[i]))
            match->tie = match->own; /* in a folder that suits the test less */
        match->may_be_copies =
            match->ties == 1 && (outputs->is_one_student || !match->other_folder) &&
            (!match->own || match->own == match->output || match->own == match->tie);
        match->is_from_handout =
            match->output && outputs->names[match->output - outputs->files].is_from_handout;
    }
    free(ambiguous);
}

/* Telling students apart. */

static bool is_listed(const char *word, const char *const *words) {
    while (*words && strcmp(word, *words) != 0)
        words++;
    return *words != NULL;
}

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
    char *stem = find_stem(folder, &has_role_word), *rest = stem;
    const bool has_word = *stem || has_role_word;
    for (const char *word; known && *(word = strsep(&rest, "-"));) {
        const bool is_index = may_be_index && strlen(word) <= (isdigit((uint8_t)*word) ? 2 : 1);
        may_be_index = is_listed(word, indexed);
        known = is_index || may_be_index || is_listed(word, plain);
        for (size_t i = 0; i < PZ_PUZZLE_COUNT; i++)
            known |= strcmp(word, pz_puzzles[i]->name) == 0;
    }
    free(stem);
    return has_word && known;
}

static bool is_folder_of(const parsed_name *test, const char *folder) {
    for (uint32_t i = 0; i < test->depth; i++)
        if (strcasecmp(folder, test->folders[i]) == 0)
            return true;
    return false;
}

bool pz_may_be_student_folder(const pz_matcher *matcher, const char *folder) {
    for (size_t i = 0; i < matcher->count; i++)
        if (is_folder_of(&matcher->names[i], folder))
            return false;
    return !is_work_folder(folder);
}

static bool is_named_after(const parsed_name *test, const char *folder) {
    char *stem = find_stem(folder, &(bool){false});
    const bool same = *stem && strcmp(stem, test->stem) == 0;
    free(stem);
    return same;
}

/* The folders of an output that may be a student's name, each ended by a slash. */
static char *find_author(const parsed_name *output, const parsed_name *test) {
    pz_buffer author = {0};
    for (uint32_t i = 0; i < output->depth; i++) {
        const char *folder = output->folders[i];
        if (!is_folder_of(test, folder) && !is_named_after(test, folder) && !is_work_folder(folder))
            pz_buffer_printf(&author, "%s/", folder);
    }
    return pz_buffer_detach(&author);
}

static const parsed_name *matched_name(const pz_outputs *outputs, const pz_match *match) {
    const bool may_be_judged = match->output && (!match->tie || match->may_be_copies);
    return may_be_judged ? &outputs->names[match->output - outputs->files] : NULL;
}

static bool all_keep_their_folders(const pz_matcher *matcher, const pz_outputs *outputs,
                                   const pz_match *matches) {
    for (size_t i = 0; i < matcher->count; i++) {
        const parsed_name *name = matched_name(outputs, &matches[i]);
        if (name &&
            !(name->depth && is_folder_of(&matcher->names[i], name->folders[name->depth - 1])))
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
    for (size_t i = 0; i < matcher->count && !found[1]; i++) {
        const parsed_name *name = matched_name(outputs, &matches[i]);
        if (!name)
            continue;
        char *author = find_author(name, &matcher->names[i]);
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
