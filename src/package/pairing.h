/* Which answer file belongs to which input. */
#pragma once

#include "package/package.h"

/* At most one is set. */
typedef struct {
    const pz_member *answer; /* for an input: its best answer */
    const pz_member *input;  /* for an answer: its input, even if that has a better answer */
} pz_pairing;

/* Returns one for each member, by index. The caller frees the array. */
pz_pairing *pz_pair_members(const pz_package *package);

/* False for a pair by words alone, which may be chance: sol beside in.txt is often a program. */
bool pz_is_conventional_pair(const pz_member *input, const pz_member *answer);

/* The path of the best answer file that lies beside a loose input, or NULL. The caller frees it. */
char *pz_find_answer_beside(const char *path, const char *const *excludes);

/* Whether a loose file's own name, whatever its folder's, is that of an answer. */
bool pz_is_named_like_answer(const char *path);

/* A file, by whichever path it is reached. */
typedef struct {
    uint64_t device, inode;
} pz_file_id;

/* The answers beside the loose inputs of a command line, which may name them too. */
typedef struct {
    pz_file_id *items; /* sorted; the caller frees them */
    size_t count;
} pz_loose_answers;

pz_loose_answers pz_loose_answers_find(const char *const *paths, size_t count,
                                       const char *const *excludes);
bool pz_loose_answers_contain(const pz_loose_answers *answers, const char *path);
