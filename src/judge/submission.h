/* The files that one student handed in. */
#pragma once

#include "package/package.h"

typedef struct {
    char *name; /* within the submission; the student's hw.zip counts as a folder hw */
    pz_package *package;
    const pz_member *member;
} pz_student_file;

/* Starts as {0}, and is closed after a failure too. */
typedef struct {
    pz_student_file *files;
    size_t count, capacity;
    pz_package **packages; /* those that it has opened */
    size_t package_count, package_capacity;
    uint64_t unpacked_bytes, unpacked_members;

    bool is_from_canvas; /* which adds -1 to the name of a file that is handed in again */
    bool is_loose_file;  /* it is one file, in no folder or archive */
    pz_error doubt;      /* why these may not be the student's files, or not all of them; or "" */
} pz_submission;

/* Whether the first part of a path is something that an archiver, a file manager or an editor adds.
 * A name that merely starts with a dot may be a student's. */
bool pz_is_litter(const char *path);

/* These take a folder or an archive, or a member of a package that outlives the submission, and
 * open the archives in it. `nesting` counts the student's archives around the member. They fail
 * only if the system does, whatever a student handed in. */
pz_status pz_submission_open(pz_submission *submission, const char *path, pz_error *error);
pz_status pz_submission_add(pz_submission *submission, pz_package *package, const pz_member *member,
                            const char *name, uint32_t nesting, pz_error *error);

void pz_submission_close(pz_submission *submission);
