#include "judge/submission.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* Each archive is held to the usual limits, and so are all of one student's together. */
enum { MAX_ARCHIVES = 100, MAX_NESTING = 3 };
static const uint64_t max_unpacked_bytes = (uint64_t)4 * PZ_MAX_FILE_BYTES;

bool pz_find_moodle_name(const char *path, pz_moodle_name *found) {
    static const char marker[] = "_assignsubmission_";
    const char *id_end = strstr(path, marker), *id = id_end;
    while (id && id > path && isdigit((uint8_t)id[-1]))
        id--;
    if (id == id_end || id == path || id[-1] != '_')
        return false;
    const char *slash = memrchr(path, '/', (size_t)(id - path)), *rest = id_end + strlen(marker);
    rest += strncmp(rest, "file", strlen("file")) == 0 ? strlen("file") : strcspn(rest, "_/");
    rest += *rest == '_';
    *found = (pz_moodle_name){.start = slash ? (size_t)(slash + 1 - path) : 0,
                              .name_end = (size_t)(id - 1 - path),
                              .id_end = (size_t)(id_end - path),
                              .rest = rest + (*rest == '/')};
    return true;
}

bool pz_is_hidden_member(const pz_member *member) {
    char *parts = pz_xstrdup(member->name), *rest = parts;
    bool hidden = !*parts;
    while (rest && !hidden)
        hidden = pz_is_hidden_name(strsep(&rest, "/"));
    free(parts);
    return hidden;
}

/* Like pz_name_role, but a word for output anywhere makes an answer: 3_output.txt. */
static pz_role output_role(const char *name) {
    const pz_role role = pz_name_role(name);
    return role != PZ_ROLE_OTHER && pz_name_suggests_answer(name) ? PZ_ROLE_ANSWER : role;
}

/* Keeps the first reason. */
static void note(pz_submission *submission, const pz_error *reason) {
    if (!*submission->note.message)
        submission->note = *reason;
}

static pz_package *new_package(pz_submission *submission) {
    submission->packages = pz_grow(submission->packages, submission->package_count,
                                   &submission->package_capacity, sizeof(pz_package *));
    pz_package *package = pz_xcalloc(1, sizeof *package);
    package->keep_all = true;
    return submission->packages[submission->package_count++] = package;
}

static void add_file(pz_submission *submission, pz_package *package, const pz_member *member,
                     const char *name) {
    if (!member->is_file || pz_is_hidden_member(member))
        return;
    submission->files = pz_grow(submission->files, submission->count, &submission->capacity,
                                sizeof(pz_student_file));
    submission->files[submission->count++] = (pz_student_file){
        .name = pz_xstrdup(name),
        .role = output_role(name),
        .package = package,
        .member = member,
    };
}

/* Whether Moodle's names show that a package holds several students' files. */
static bool holds_a_class(const pz_package *package, pz_error *reason) {
    const pz_member *first = NULL;
    pz_moodle_name first_name = {0}, name;
    for (size_t i = 0; i < package->count; i++) {
        const pz_member *member = &package->members[i];
        if (pz_is_hidden_member(member) || !pz_find_moodle_name(member->name, &name))
            continue;
        if (!first) {
            first = member;
            first_name = name;
        } else if (strncmp(first->name + first_name.start, member->name + name.start,
                           name.id_end + 1 - name.start) != 0) {
            pz_error_set(reason, "%s and %s are different students'; give a whole class to --class",
                         first->path, member->path);
            return true;
        }
    }
    return false;
}

/* Drops Moodle's part of a name. */
static const char *own_name(const pz_member *member) {
    pz_moodle_name moodle;
    return pz_find_moodle_name(member->name, &moodle) ? moodle.rest : member->name;
}

pz_status pz_submission_open(pz_submission *submission, const char *path, pz_error *error) {
    pz_package *package = new_package(submission);
    const pz_status status = pz_package_open(package, path, error);
    if (status == PZ_BAD_INPUT) /* such as a zip that was cut short */
        submission->note = *error;
    if (status != PZ_OK || holds_a_class(package, &submission->note))
        return status == PZ_BAD_INPUT ? PZ_OK : status;
    submission->is_one_student = pz_find_moodle_name(path, &(pz_moodle_name){0});
    for (size_t i = 0; i < package->count; i++) {
        const pz_member *member = &package->members[i];
        if (member->is_archive && !*submission->note.message)
            pz_error_set(&submission->note,
                         "no file is named like its output, and %s was not opened; give it as a "
                         "DIR, or use --class",
                         member->path);
        add_file(submission, package, member, own_name(member));
    }
    return PZ_OK;
}

static pz_status open_archive(pz_submission *submission, pz_package *outer, const pz_member *member,
                              uint32_t nesting, pz_package **inner, pz_error *error) {
    if (nesting == MAX_NESTING || submission->package_count == MAX_ARCHIVES)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "%s was not opened: the limit for a student is %d archives, %d deep",
                       member->path, MAX_ARCHIVES, MAX_NESTING);
    if (submission->unpacked_bytes >= max_unpacked_bytes ||
        submission->unpacked_members >= PZ_MAX_MEMBERS)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "%s was not opened: the student's other archives have reached the limit of "
                       "4 GiB or 100,000 members",
                       member->path);
    *inner = new_package(submission);
    const pz_status status = pz_package_open_member(*inner, outer, member, error);
    submission->unpacked_members += (*inner)->count;
    for (size_t i = 0; i < (*inner)->count; i++)
        submission->unpacked_bytes += (*inner)->members[i].size;
    return status == PZ_OK && holds_a_class(*inner, error) ? PZ_BAD_INPUT : status;
}

static pz_status add_member(pz_submission *submission, pz_package *package, const pz_member *member,
                            const char *name, uint32_t nesting, pz_error *error) {
    if (!member->is_archive || pz_is_hidden_member(member)) {
        add_file(submission, package, member, name);
        return PZ_OK;
    }
    pz_package *inner = NULL;
    pz_status status = open_archive(submission, package, member, nesting, &inner, error);
    if (status == PZ_BAD_INPUT) {
        note(submission, error);
        return PZ_OK;
    }
    const char *ending = strrchr(pz_base_name(name), '.');
    const int folder = ending ? (int)(ending - name) : (int)strlen(name);
    for (size_t i = 0; status == PZ_OK && i < inner->count; i++) {
        char *joined =
            pz_xasprintf("%.*s%s%s", folder, name, folder ? "/" : "", own_name(&inner->members[i]));
        status = add_member(submission, inner, &inner->members[i], joined, nesting + 1, error);
        free(joined);
    }
    return status;
}

pz_status pz_submission_add(pz_submission *submission, pz_package *package, const pz_member *member,
                            const char *name, pz_error *error) {
    return add_member(submission, package, member, name, 0, error);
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
