/* A whole class in one folder or archive: Moodle's download, or a folder or an archive for each
 * student. */
#pragma once

#include "judge/matching.h"

typedef struct {
    char *name;          /* no other student of the class has it */
    size_t first, count; /* of the class's files */
} pz_student;

/* Starts as {0}, and is closed after a failure too. */
typedef struct {
    pz_package package;
    struct pz_class_file *files; /* by student */
    size_t file_count;
    pz_student *students; /* in the natural order of their folders */
    size_t count, capacity;

    size_t strays; /* files that are no student's */
    const pz_member *first_stray;
} pz_class;

/* The tests' names tell a student's folders from a folder that wraps the class. Fails with
 * PZ_BAD_INPUT if there is no student. */
pz_status pz_class_open(pz_class *class, const char *path, const pz_matcher *tests,
                        pz_error *error);
void pz_class_close(pz_class *class);

/* Adds one student's files to an empty submission, and opens the student's archives. */
pz_status pz_class_submission(pz_class *class, const pz_student *student, pz_submission *submission,
                              pz_error *error);
