/* The files that one student handed in. */
#pragma once

#include "package/package.h"

typedef struct {
    char *name; /* within the submission; the student's hw.zip counts as a folder hw */
    pz_role role;
    pz_package *package;
    const pz_member *member;
} pz_student_file;

/* Moodle names a student's folder, or starts each file's name, "Name_ID_assignsubmission_file_". */
typedef struct {
    size_t start, name_end, id_end; /* offsets in the path; an underscore precedes the ID */
    const char *rest;               /* the path within the submission */
} pz_moodle_name;

bool pz_find_moodle_name(const char *path, pz_moodle_name *found);

/* Whether any part of its name is hidden, as .DS_Store and __MACOSX are. */
bool pz_is_hidden_member(const pz_member *member);

/* Starts as {0}, and is closed after a failure too. */
typedef struct {
    pz_student_file *files;
    size_t count, capacity;
    pz_package **packages; /* those that it has opened */
    size_t package_count, package_capacity;
    uint64_t unpacked_bytes, unpacked_members;

    bool is_one_student; /* a Moodle ID says so, whatever folders there are */
    pz_error note;       /* why files may be absent, such as a damaged archive; or "" */
} pz_submission;

/* These fail only if the system does, whatever a student handed in. */

/* A folder or an archive. The archives in it are not opened. */
pz_status pz_submission_open(pz_submission *submission, const char *path, pz_error *error);

/* Adds a member of a package under `name`, or its files if it is an archive. The package must
 * outlive the submission. */
pz_status pz_submission_add(pz_submission *submission, pz_package *package, const pz_member *member,
                            const char *name, pz_error *error);

void pz_submission_close(pz_submission *submission);
