/* The names of a file set, and their validation. They may come from an untrusted archive. */
#include "judge/file_set.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

void pz_file_set_add(pz_file_set *set, char *name, size_t *counter) {
    const size_t names = set->count + set->obsolete;
    set->names = pz_grow(set->names, names, &set->capacity, sizeof *set->names);
    set->names[names] = name;
    ++*counter;
}

void pz_file_set_free(pz_file_set *set) {
    for (size_t i = 0; i < set->count + set->obsolete; i++)
        free(set->names[i]);
    free(set->names);
}

bool pz_file_set_has(const pz_file_set *set, const char *name) {
    for (size_t i = 0; i < set->count; i++)
        if (strcmp(set->names[i], name) == 0)
            return true;
    return false;
}

/* Why the name is invalid, or NULL. A zip may be unpacked on Windows, so its paths count too. */
static const char *find_fault(const char *name) {
    if (isalpha((unsigned char)name[0]) && name[1] == ':')
        return "could lead outside the destination";
    for (const char *part = name;; part++) {
        const size_t length = strcspn(part, "/\\");
        if (length <= 2 && strspn(part, ".") >= length)
            return "could lead outside the destination";
        if (length > NAME_MAX)
            return "is too long for a file";
        part += length;
        if (!*part)
            return NULL;
    }
}

static int rank(char letter) {
    return letter == '\0' ? 0 : letter == '/' ? 1 : (unsigned char)letter + 1;
}

/* Puts a name directly before those that have it as a folder. */
static int compare_paths(const void *first, const void *second) {
    const char *a = *(char *const *)first, *b = *(char *const *)second;
    for (; *a && *a == *b; a++)
        b++;
    return rank(*a) - rank(*b);
}

static pz_status check_collision(const char *first, const char *second, pz_error *error) {
    const size_t length = strlen(first);
    if (strncmp(first, second, length) != 0)
        return PZ_OK;
    if (second[length] == '\0')
        return PZ_FAIL(error, PZ_BAD_INPUT, "two files would both be named '%s'", first);
    if (second[length] == '/')
        return PZ_FAIL(error, PZ_BAD_INPUT, "'%s' would be both a file and a folder", first);
    return PZ_OK;
}

pz_status pz_file_set_check_names(const pz_file_set *set, pz_error *error) {
    for (size_t i = 0; i < set->count; i++) {
        const char *fault = find_fault(set->names[i]);
        if (fault)
            return PZ_FAIL(error, PZ_BAD_INPUT, "the name '%.400s' %s", set->names[i], fault);
    }
    PZ_AUTO_FREE const char **sorted = pz_xcalloc(set->count, sizeof *sorted);
    memcpy(sorted, set->names, set->count * sizeof *sorted);
    qsort(sorted, set->count, sizeof *sorted, compare_paths);
    for (size_t i = 1; i < set->count; i++)
        PZ_TRY(check_collision(sorted[i - 1], sorted[i], error));
    return PZ_OK;
}
