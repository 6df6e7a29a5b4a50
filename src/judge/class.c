/* A file's owner is the student in its Moodle name, or else its first folder or archive below the
 * class's root. Files are grouped by the whole owner, never by the shorter name that is shown. */
#include "judge/class.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "judge/authors.h"

struct pz_class_file {
    const pz_member *member;
    char *owner;        /* "Ann Lee_12", "ann/" or "ann.zip" */
    size_t name_length; /* of "Ann Lee" or "ann" */
    const char *name;   /* within the submission */
    bool from_moodle;
    char *undecoded; /* the owner as the package spells it, if decoding lost a byte; or NULL */
};

/* The length of the folders that all members are in, with the last slash. */
static size_t common_folders(const pz_package *package, const char **model) {
    size_t length = 0;
    for (size_t i = 0; i < package->count; i++) {
        const char *name = package->members[i].name;
        if (pz_is_hidden_member(&package->members[i]))
            continue;
        if (!*model) {
            *model = name;
            length = (size_t)(pz_base_name(name) - name);
        }
        while (length > 0 && (strncmp(name, *model, length) != 0 || name[length - 1] != '/'))
            length--;
    }
    return length;
}

/* An archive of a class often has one top folder. It is the root if it holds several folders or
 * archives that may be students'; otherwise it is the submission of a class of one. */
static size_t find_root(const pz_package *package, const pz_matcher *tests) {
    const char *model = NULL, *previous = NULL;
    const size_t root = common_folders(package, &model);
    size_t entries = 0;
    for (size_t i = 0; root > 0 && i < package->count; i++) {
        const pz_member *member = &package->members[i];
        if (pz_is_hidden_member(member))
            continue;
        const char *name = member->name + root;
        const size_t length = strcspn(name, "/");
        if (pz_find_moodle_name(name, &(pz_moodle_name){0}))
            return root;
        if (previous && strncmp(previous, name, length + 1) == 0)
            continue;
        char *entry = pz_xstrndup(name, length);
        entries += (name[length] || member->is_archive || member->is_folder) &&
                   pz_may_be_student_folder(tests, entry);
        free(entry);
        previous = name;
    }
    return entries > 1 ? root : 0;
}

/* Old zips have names in a local code page, and two of those may decode alike. `part` points to a
 * part of the member's name. */
static char *undecoded_part(const pz_member *member, const char *part) {
    const char *end = member->path + strlen(member->path), *start = end;
    for (;; end = --start) {
        while (start > member->path && !strchr("/\\", start[-1]))
            start--;
        part = strchr(part + 1, '/');
        if (!part || start == member->path)
            return pz_xstrndup(start, (size_t)(end - start));
    }
}

/* False for a file that lies loose in the root. */
static bool find_owner(const pz_member *member, size_t root, struct pz_class_file *file) {
    const char *name = member->name + root, *slash = strchr(name, '/');
    pz_moodle_name moodle;
    *file = (struct pz_class_file){.member = member, .name = ""};
    if (pz_find_moodle_name(member->name, &moodle)) {
        file->owner = pz_xstrndup(member->name + moodle.start, moodle.id_end - moodle.start);
        file->name_length = moodle.name_end - moodle.start;
        file->name = *moodle.rest == '.' ? "" : moodle.rest; /* ..._file_.zip is not hidden */
        file->from_moodle = true;
    } else if (slash || member->is_folder) {
        file->name_length = strcspn(name, "/");
        file->owner = pz_xasprintf("%.*s/", (int)file->name_length, name);
        file->name = slash ? slash + 1 : "";
    } else if (member->is_archive) {
        file->owner = pz_xstrdup(name);
        file->name_length = (size_t)(strrchr(name, '.') - name);
    }
    if (file->owner && !file->from_moodle && member->is_file && strstr(file->owner, "\ufffd"))
        file->undecoded = undecoded_part(member, name);
    return file->owner != NULL;
}

static int compare_files(const void *first, const void *second) {
    const struct pz_class_file *a = first, *b = second;
    int order = strcmp(a->owner, b->owner) ? pz_natural_compare(a->owner, b->owner) : 0;
    if (order == 0)
        order = strcmp(a->undecoded ? a->undecoded : "", b->undecoded ? b->undecoded : "");
    return order != 0 ? order : (a->member > b->member) - (a->member < b->member);
}

static int compare_names(const void *a, const void *b) {
    return strcmp((*(pz_student *const *)a)->name, (*(pz_student *const *)b)->name);
}

/* Students who share a name are shown by their whole owner. */
static void make_names_unique(pz_class *class) {
    pz_student **sorted = pz_xcalloc(class->count, sizeof(pz_student *));
    for (size_t i = 0; i < class->count; i++)
        sorted[i] = &class->students[i];
    qsort(sorted, class->count, sizeof(pz_student *), compare_names);
    for (size_t first = 0, end; first < class->count; first = end) {
        for (end = first + 1;
             end < class->count && compare_names(&sorted[first], &sorted[end]) == 0;)
            end++;
        for (size_t i = first; end - first > 1 && i < end; i++) {
            const struct pz_class_file *last =
                &class->files[sorted[i]->first + sorted[i]->count - 1];
            free(sorted[i]->name);
            sorted[i]->name = pz_xstrdup(last->undecoded ? last->undecoded : last->owner);
        }
    }
    free(sorted);
}

static void group_files(pz_class *class) {
    qsort(class->files, class->file_count, sizeof *class->files, compare_files);
    for (size_t i = 0; i < class->file_count; i++) {
        const struct pz_class_file *file = &class->files[i];
        if (i == 0 || strcmp(file->owner, file[-1].owner) != 0 ||
            (file->undecoded && file[-1].undecoded &&
             strcmp(file->undecoded, file[-1].undecoded) != 0)) {
            class->students =
                pz_grow(class->students, class->count, &class->capacity, sizeof(pz_student));
            class->students[class->count++] =
                (pz_student){pz_xstrndup(file->owner, file->name_length), .first = i};
        }
        class->students[class->count - 1].count++;
    }
    make_names_unique(class);
}

pz_status pz_class_open(pz_class *class, const char *path, const pz_matcher *tests,
                        pz_error *error) {
    pz_package *package = &class->package;
    package->keep_all = package->is_class = true;
    PZ_TRY(pz_package_open(package, path, error));
    const size_t root = find_root(package, tests);
    class->files = pz_xcalloc(package->count, sizeof *class->files);
    for (size_t i = 0; i < package->count; i++) {
        const pz_member *member = &package->members[i];
        if (pz_is_hidden_member(member))
            continue;
        if (find_owner(member, root, &class->files[class->file_count]))
            class->file_count++;
        else if (class->strays++ == 0)
            class->first_stray = member;
    }
    if (class->file_count == 0)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "%s holds no students; expected Moodle's download, or a folder or a zip for "
                       "each student (one student's outputs need no --class)",
                       path);
    group_files(class);
    return PZ_OK;
}

void pz_class_close(pz_class *class) {
    for (size_t i = 0; i < class->file_count; i++) {
        free(class->files[i].owner);
        free(class->files[i].undecoded);
    }
    for (size_t i = 0; i < class->count; i++)
        free(class->students[i].name);
    free(class->files);
    free(class->students);
    pz_package_close(&class->package);
    *class = (pz_class){0};
}

pz_status pz_class_submission(pz_class *class, const pz_student *student, pz_submission *submission,
                              pz_error *error) {
    const struct pz_class_file *files = &class->files[student->first];
    submission->is_one_student = files->from_moodle;
    for (size_t i = 0; i < student->count; i++)
        PZ_TRY(
            pz_submission_add(submission, &class->package, files[i].member, files[i].name, error));
    return PZ_OK;
}
