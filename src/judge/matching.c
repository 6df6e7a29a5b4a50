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

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* A closeness is a spelling, plus the weights of the folders. */
enum { NO_OTHER_FOLDER = PZ_SPELLINGS, SHARED_FOLDER = 2 * PZ_SPELLINGS };

typedef struct {
    char *key;
    size_t test;
} index_entry;

struct pz_matcher {
    const pz_test *tests;
    pz_parsed_name *names;
    size_t count;
    index_entry *entries; /* by key */
    size_t entry_count, entry_capacity;
    uint32_t max_depth;
};

struct pz_outputs {
    const pz_student_file *files;
    pz_parsed_name *names; /* all zero for a file that cannot be an output */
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
    *outputs =
        (pz_outputs){submission->files, pz_xcalloc(submission->count, sizeof(pz_parsed_name)),
                     submission->count, submission->is_one_student};
    for (size_t i = 0; i < outputs->count; i++) {
        const pz_student_file *file = &outputs->files[i];
        const bool is_text =
            pz_name_ends_with(file->name, ".txt") && !pz_name_ends_with(file->name, ".in.txt");
        if (file->role == PZ_ROLE_OTHER || (file->role != PZ_ROLE_ANSWER && !is_text))
            continue;
        pz_parsed_name name = pz_parse_name(file->name);
        if (file->role == PZ_ROLE_ANSWER || !name.has_role_word)
            outputs->names[i] = name;
        else
            pz_parsed_name_free(&name);
    }
    find_handout_answers(outputs);
    return outputs;
}

void pz_outputs_free(pz_outputs *outputs) {
    for (size_t i = 0; i < outputs->count; i++)
        pz_parsed_name_free(&outputs->names[i]);
    free(outputs->names);
    free(outputs);
}

const pz_parsed_name *pz_output_name(const pz_outputs *outputs, const pz_student_file *file) {
    return &outputs->names[file - outputs->files];
}

/* The index. */

/* What two names have in common if they are this close. */
static void write_key(const pz_parsed_name *name, uint32_t closeness, pz_buffer *key) {
    key->size = 0;
    pz_buffer_append(key, &(char){(char)('0' + closeness % SHARED_FOLDER)}, 1);
    pz_buffer_puts(key, name->spellings[closeness % PZ_SPELLINGS]);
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
    *matcher = (pz_matcher){tests, pz_xcalloc(count, sizeof(pz_parsed_name)), .count = count};
    pz_buffer key = {0};
    for (size_t test = 0; test < count; test++) {
        const pz_parsed_name name = matcher->names[test] = pz_parse_name(tests[test].input_name);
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
        pz_parsed_name_free(&matcher->names[i]);
    for (size_t i = 0; i < matcher->entry_count; i++)
        free(matcher->entries[i].key);
    free(matcher->names);
    free(matcher->entries);
    free(matcher);
}

size_t pz_matcher_test_count(const pz_matcher *matcher) {
    return matcher->count;
}

const pz_parsed_name *pz_matcher_test_name(const pz_matcher *matcher, size_t test) {
    return &matcher->names[test];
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
        (2U * own + (closeness % PZ_SPELLINGS != PZ_SPELLING_STEM)) * PREFERENCES +
        preference(file, test);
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
                       const pz_parsed_name *name, pz_match *matches,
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
            match->output && pz_output_name(outputs, match->output)->is_from_handout;
    }
    free(ambiguous);
}
