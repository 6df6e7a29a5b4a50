/* Each number in a name gives a pattern, which is the name without that number. Sorting brings the
 * files of one pattern together. Two series, such as ann_1.out and bob_1.out, may be two students',
 * so neither is taken. */
#include "judge/series.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

enum { MAX_NUMBERS = 4 }; /* from the end of a name; this bounds the memory */

typedef struct {
    const pz_student_file *file;
    char *pattern;
    int folders, start, end; /* offsets in the name: of the number's path part, and of the number */
} numbered_name;

typedef struct {
    numbered_name *items;
    size_t count, capacity;
} numbered_names;

static bool may_be_output(const char *base) {
    return pz_name_suggests_answer(base) ||
           (pz_name_ends_with(base, ".txt") && !pz_name_has_input_word(base) &&
            !pz_name_ends_with(base, ".in.txt"));
}

/* A numbered folder must say that it is a test's: student1/ and student2/ are no series. */
static bool may_number_a_test(const numbered_name *found) {
    const char *name = found->file->name, *part = name + found->folders;
    return !strchr(part, '/') || strncasecmp(part, "test", strlen("test")) == 0 ||
           strncasecmp(part, "case", strlen("case")) == 0 ||
           (found->start == found->folders && name[found->end] == '/');
}

static void add_patterns(const pz_student_file *file, numbered_names *names) {
    const char *name = file->name;
    for (int at = (int)strlen(name), numbers = 0; at > 0 && numbers < MAX_NUMBERS; at--) {
        if (!isdigit((uint8_t)name[at - 1]))
            continue;
        numbered_name found = {file, .end = at};
        while (at > 0 && isdigit((uint8_t)name[at - 1]))
            at--;
        const char *slash = memrchr(name, '/', (size_t)at);
        found.start = at;
        found.folders = slash ? (int)(slash + 1 - name) : 0;
        numbers++;
        if (!may_number_a_test(&found))
            continue;
        found.pattern = pz_xasprintf("%.*s0%s", found.start, name, name + found.end);
        names->items = pz_grow(names->items, names->count, &names->capacity, sizeof found);
        names->items[names->count++] = found;
    }
}

static int compare_patterns(const void *first, const void *second) {
    const numbered_name *a = first, *b = second;
    const int order = strcmp(a->pattern, b->pattern);
    return order != 0 ? order : (a->file > b->file) - (a->file < b->file);
}

static pz_student_file renamed(const numbered_name *found) {
    pz_student_file file = *found->file;
    file.name = pz_xasprintf("%.*s%.*s.out", found->folders, file.name, found->end - found->start,
                             file.name + found->start);
    file.role = PZ_ROLE_ANSWER;
    return file;
}

void pz_find_series(const pz_submission *submission, pz_submission *series) {
    numbered_names names = {0};
    for (size_t i = 0; i < submission->count; i++)
        if (may_be_output(pz_base_name(submission->files[i].name)))
            add_patterns(&submission->files[i], &names);
    if (!names.items)
        return;
    qsort(names.items, names.count, sizeof *names.items, compare_patterns);

    size_t found = 0, start = 0, length = 0;
    for (size_t first = 0, end = 0; first < names.count; first = end) {
        while (end < names.count && !strcmp(names.items[end].pattern, names.items[first].pattern))
            end++;
        if (end - first > 1) {
            found++;
            start = first;
            length = end - first;
        }
    }
    if (found == 1) {
        series->files = pz_xcalloc(length, sizeof *series->files);
        series->count = series->capacity = length;
        series->note = submission->note;
        for (size_t i = 0; i < length; i++)
            series->files[i] = renamed(&names.items[start + i]);
    }
    for (size_t i = 0; i < names.count; i++)
        free(names.items[i].pattern);
    free(names.items);
}
