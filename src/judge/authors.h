/* Telling students apart by their folders, so that two are never pooled into one mark. */
#pragma once

#include "judge/matching.h"

/* False for the name of a test's folder, or of a part of the work such as part1 or src. */
bool pz_may_be_student_folder(const pz_matcher *matcher, const char *folder);

/* Finds two outputs in folders that may be different students', such as ann/1.out and bob/2.out. */
bool pz_find_two_authors(const pz_matcher *matcher, const pz_outputs *outputs,
                         const pz_match *matches, const pz_student_file *found[2]);
