/* A file's owner is the student in its Moodle or Canvas name, or else its top-level folder or
 * archive. Files are grouped by the owner's original bytes, never by the name that is shown: two
 * students may have one name, and two names may decode alike. */
#include "judge/class.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/quantity.h"
#include "judge/platform.h"

struct pz_class_file {
    const pz_member *member;
    char *owner, *raw_owner; /* "Ann Lee_12", "ann/" or "ann.zip"; "" for nobody */
    pz_platform_name found;  /* only a platform's name has an ID */
};

static const char *skip_folders(const char *path, size_t count) {
    for (const char *slash; count > 0 && (slash = strchr(path, '/')); count--)
        path = slash + 1;
    return path;
}

/* `path` is the member's name or its raw name, from the root on. */
static char *find_owner(const pz_member *member, const char *path, pz_platform_name *found) {
    if (pz_find_platform_name(path, found) && (member->is_file || !found->is_canvas))
        return pz_xasprintf("%.*s%s%.*s", (int)(found->name - path) + found->name_length, path,
                            found->id_length ? "_" : "", found->id_length, found->id);
    const int length = (int)strcspn(path, "/");
    *found = (pz_platform_name){path, "", length, .rest = path + length + (path[length] != '\0')};
    if (path[length] || member->is_folder)
        return pz_xasprintf("%.*s/", length, path);
    const char *ending = member->is_archive ? strrchr(path, '.') : NULL;
    found->name_length = ending ? (int)(ending - path) : 0;
    return pz_xstrdup(ending ? path : "");
}

/* How many folders all the members are in, short of one that Moodle named. */
static size_t count_common_folders(const pz_package *package) {
    const char *model = NULL;
    size_t common = 0;
    for (size_t i = 0; i < package->count; i++) {
        const char *raw = package->members[i].raw;
        if (!*raw || pz_is_litter(raw) || pz_is_litter(pz_base_name(raw)))
            continue;
        pz_platform_name moodle;
        const char *end = pz_find_platform_name(raw, &moodle) ? moodle.name : NULL;
        size_t shared = 0;
        for (const char *a = raw, *b = model ? model : raw; a != end && *a && *a == *b; a++, b++)
            shared += *a == '/';
        common = !model || shared < common ? shared : common;
        model = raw;
    }
    return common;
}

static int compare_owners(const struct pz_class_file *a, const struct pz_class_file *b) {
    if (!*a->owner || !*b->owner)
        return !*a->owner - !*b->owner;
    const int order = pz_natural_compare(a->owner, b->owner);
    return order != 0 ? order : strcmp(a->raw_owner, b->raw_owner);
}

static int compare_files(const void *first, const void *second) {
    const struct pz_class_file *a = first, *b = second;
    const int order = compare_owners(a, b);
    return order != 0 ? order : PZ_COMPARE(a->member, b->member);
}

static int compare_names(const void *a, const void *b) {
    return strcmp((*(pz_student *const *)a)->name, (*(pz_student *const *)b)->name);
}

/* Students who share a name get their whole owner or, if `numbered`, their row's number after it.
 * Returns whether any did. */
static bool rename_namesakes(pz_class *class, bool numbered) {
    PZ_AUTO_FREE pz_student **sorted = pz_xcalloc(class->count, sizeof(pz_student *));
    for (size_t i = 0; i < class->count; i++)
        sorted[i] = &class->students[i];
    qsort(sorted, class->count, sizeof(pz_student *), compare_names);
    bool any = false, like_previous = false;
    for (size_t i = 0; i < class->count; i++) {
        const bool like_next = i + 1 < class->count && !compare_names(&sorted[i], &sorted[i + 1]);
        char *old = sorted[i]->name, *owner = sorted[i]->files->owner;
        if (*owner && (like_previous || like_next)) {
            const ptrdiff_t row = sorted[i] - class->students + 1;
            sorted[i]->name = numbered ? pz_xasprintf("%s (%td)", old, row) : pz_xstrdup(owner);
            free(old);
            any = true;
        }
        like_previous = like_next;
    }
    return any;
}

/* Takes the entries of the folder at this depth for the students. Returns how many there are. */
static size_t list_students(pz_class *class, size_t depth) {
    for (size_t i = 0; i < class->package.count; i++) {
        const pz_member *member = &class->package.members[i];
        const char *name = skip_folders(member->name, depth);
        if (!*name || pz_is_litter(member->name) || pz_is_litter(name))
            continue;
        struct pz_class_file *file = &class->files[class->file_count++];
        file->member = member;
        file->raw_owner = find_owner(member, skip_folders(member->raw, depth), &file->found);
        file->owner = find_owner(member, name, &file->found);
        if (!class->root)
            class->root = pz_xstrndup(member->name, (size_t)(name - member->name));
    }
    qsort(class->files, class->file_count, sizeof *class->files, compare_files);
    size_t students = 0;
    for (const struct pz_class_file *file = class->files; file < class->files + class->file_count;
         file++) {
        const pz_platform_name *found = &file->found;
        if (file == class->files || compare_owners(file, file - 1) != 0) {
            class->students[class->count++] = (pz_student){
                found->name_length ? pz_xstrndup(found->name, (size_t)found->name_length)
                                   : pz_xstrdup(*file->owner ? file->owner : "(nobody)"),
                pz_xstrndup(found->id, (size_t)found->id_length), .files = file};
            students += *file->owner != '\0';
        }
        class->students[class->count - 1].count++;
    }
    return students;
}

static void forget_students(pz_class *class) {
    for (; class->file_count > 0; class->file_count--) {
        free(class->files[class->file_count - 1].owner);
        free(class->files[class->file_count - 1].raw_owner);
    }
    for (; class->count > 0; class->count--) {
        free(class->students[class->count - 1].name);
        free(class->students[class->count - 1].id);
    }
    free(class->root);
    class->root = NULL;
}

/* Archivers put a class into one folder. That folder is the root if a platform named its entries
 * or, in an archive, if it holds several students. Otherwise it is a class of one. */
pz_status pz_class_open(pz_class *class, const char *path, pz_error *error) {
    class->package.keep_all = class->package.is_class = true;
    PZ_TRY(pz_package_open(&class->package, path, error));
    class->files = pz_xcalloc(class->package.count, sizeof *class->files);
    class->students = pz_xcalloc(class->package.count, sizeof *class->students);
    size_t students = list_students(class, count_common_folders(&class->package));
    bool is_root = students > 1 && class->package.kind == PZ_PACKAGE_ARCHIVE;
    for (size_t i = 0; i < students; i++)
        is_root |= *class->students[i].id != '\0';
    if (!is_root) {
        forget_students(class);
        students = list_students(class, 0);
    }
    if (students == 0)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "%s holds no students; put each student's files in a folder or a zip of "
                       "their own, or give a download from Moodle or Canvas (one student's "
                       "outputs need no --class)",
                       path);
    for (bool numbered = false; rename_namesakes(class, numbered);)
        numbered = true;
    return PZ_OK;
}

void pz_class_close(pz_class *class) {
    forget_students(class);
    free(class->files);
    free(class->students);
    pz_package_close(&class->package);
}

pz_status pz_class_submission(pz_class *class, const pz_student *student, pz_submission *submission,
                              pz_error *error) {
    const struct pz_class_file *file = student->files;
    if (!*file->owner)
        pz_error_set(&submission->doubt, "%s in no student's folder, such as %s",
                     pz_format_amount(student->count, "file").text, file->member->path);
    submission->is_from_canvas = file->found.is_canvas;
    for (size_t archives = 0; file < student->files + student->count && *file->owner; file++) {
        /* hw_3_101_ann.zip and hw_3_102_bob.zip look like one student's files from Canvas. */
        if (file->found.is_canvas && file->member->is_archive && ++archives == 2)
            pz_error_set(&submission->doubt,
                         "%s and another archive are named as one student's files from Canvas",
                         file->member->path);
        PZ_TRY(pz_submission_add(submission, &class->package, file->member, file->found.rest, 0,
                                 error));
    }
    return PZ_OK;
}
