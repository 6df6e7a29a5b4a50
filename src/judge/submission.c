#include "judge/submission.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/words.h"

/* Each archive is held to the usual limits, and so are all of one student's together. */
enum { MAX_ARCHIVES = 100, MAX_NESTING = 3 };
static const uint64_t max_unpacked_bytes = (uint64_t)4 * PZ_MAX_FILE_BYTES;

bool pz_is_litter(const char *path) {
    static const char *const names[] = {
        "__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini",        ".git", ".gitignore", ".idea",
        ".vs",      ".vscode",   ".venv",     ".ipynb_checkpoints", NULL};
    const size_t length = strcspn(path, "/");
    return pz_find_word(path, length, names) != PZ_NOT_FOUND ||
           (!path[length] && strncmp(path, "._", 2) == 0);
}

/* What cannot be opened costs only its owner, and the first such fault is kept for the teacher. */
static pz_status note_fault(pz_submission *submission, pz_status status, const pz_error *error) {
    if (status == PZ_BAD_INPUT && !*submission->doubt.message)
        submission->doubt = *error;
    return status == PZ_BAD_INPUT ? PZ_OK : status;
}

static pz_package *new_package(pz_submission *submission) {
    submission->packages = pz_grow(submission->packages, submission->package_count,
                                   &submission->package_capacity, sizeof(pz_package *));
    pz_package *package = pz_xcalloc(1, sizeof *package);
    package->keep_all = true;
    return submission->packages[submission->package_count++] = package;
}

static pz_status open_archive(pz_submission *submission, pz_package *outer, const pz_member *member,
                              uint32_t nesting, pz_package **inner, pz_error *error) {
    if (nesting == MAX_NESTING || submission->package_count == MAX_ARCHIVES ||
        submission->unpacked_bytes >= max_unpacked_bytes ||
        submission->unpacked_members >= PZ_MAX_MEMBERS)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "%s was not opened: the limit for a student is 100 archives, 3 deep, with 4 "
                       "GiB and 100,000 members",
                       member->path);
    *inner = new_package(submission);
    const pz_status status = pz_package_open_member(*inner, outer, member, error);
    submission->unpacked_members += (*inner)->count;
    for (size_t i = 0; i < (*inner)->count; i++)
        submission->unpacked_bytes += (*inner)->members[i].size;
    return status;
}

pz_status pz_submission_add(pz_submission *submission, pz_package *package, const pz_member *member,
                            const char *name, uint32_t nesting, pz_error *error) {
    bool is_litter = pz_is_litter(name);
    for (const char *slash = name; (slash = strchr(slash, '/'));)
        is_litter |= pz_is_litter(++slash);
    if (!member->is_file || is_litter)
        return PZ_OK;
    if (!member->is_archive) {
        submission->files = pz_grow(submission->files, submission->count, &submission->capacity,
                                    sizeof(pz_student_file));
        submission->files[submission->count++] =
            (pz_student_file){pz_xstrdup(name), package, member};
        return PZ_OK;
    }
    pz_package *inner = NULL;
    pz_status status = open_archive(submission, package, member, nesting, &inner, error);
    if (status != PZ_OK)
        return note_fault(submission, status, error);
    const char *ending = strrchr(pz_base_name(name), '.');
    const int folder = ending && *pz_base_name(name) != '.' ? (int)(ending - name) : 0;
    for (size_t i = 0; status == PZ_OK && i < inner->count; i++) {
        PZ_AUTO_FREE char *joined =
            pz_xasprintf("%.*s%s%s", folder, name, folder ? "/" : "", inner->members[i].name);
        status =
            pz_submission_add(submission, inner, &inner->members[i], joined, nesting + 1, error);
    }
    return status;
}

pz_status pz_submission_open(pz_submission *submission, const char *path, pz_error *error) {
    pz_package *package = new_package(submission);
    const pz_status status = pz_package_open(package, path, error);
    submission->is_loose_file = status == PZ_OK && package->kind == PZ_PACKAGE_FILE;
    for (size_t i = 0; status == PZ_OK && i < package->count; i++)
        PZ_TRY(pz_submission_add(submission, package, &package->members[i],
                                 package->members[i].name, 0, error));
    return note_fault(submission, status, error);
}

void pz_submission_close(pz_submission *submission) {
    for (size_t i = 0; i < submission->count; i++)
        free(submission->files[i].name);
    while (submission->package_count > 0) {
        pz_package *package = submission->packages[--submission->package_count];
        pz_package_close(package);
        free(package);
    }
    free(submission->files);
    free(submission->packages);
    *submission = (pz_submission){0};
}
