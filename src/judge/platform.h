/* The names that learning platforms give to a student's folder or files. */
#pragma once

#include <stdbool.h>

/* The pointers are into the path. */
typedef struct {
    const char *name, *id; /* the ID is empty for Moodle's default group */
    int name_length, id_length;
    const char *rest; /* what follows the platform's part */
    bool is_canvas;
} pz_platform_name;

/* Finds Moodle's "Name_ID_assignsubmission_file_" in any part of a path, or Canvas's
 * "name_USERID_FILEID_" or "nameUSERID_question_QUESTIONID_FILEID_" at the start of a path that has
 * no folder. */
bool pz_find_platform_name(const char *path, pz_platform_name *found);
