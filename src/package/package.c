/* What folders, archives and lone files share: safe names, exclusion, order, and reading. */
#include "package/package.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "io/decode.h"
#include "package/archive.h"

enum { MAX_LINKED_FOLDERS = 1000 };

static void drop_last_part(pz_buffer *name) {
    while (name->size > 0 && name->data[--name->size] != '/')
        continue;
}

char *pz_safe_name(const char *name) {
    pz_buffer decoded = {0}, safe = {0};
    pz_decode_line(&decoded, (pz_bytes){(const uint8_t *)name, strlen(name)});
    char *rest = pz_buffer_text(&decoded);
    if (isalpha((uint8_t)rest[0]) && rest[1] == ':' && (rest[2] == '/' || rest[2] == '\\'))
        rest += 2;
    for (const char *part; (part = strsep(&rest, "/\\"));)
        if (strcmp(part, "..") == 0)
            drop_last_part(&safe);
        else if (*part && strcmp(part, ".") != 0)
            pz_buffer_printf(&safe, "%s%s", safe.size > 0 ? "/" : "", part);
    pz_buffer_free(&decoded);
    return pz_buffer_detach(&safe);
}

static bool glob_matches(const char *glob, const char *name) {
    char *pattern = pz_safe_name(glob);
    bool matches = false;
    for (const char *part = name; part && !matches; part = strchr(part, '/')) {
        part += *part == '/';
        matches = fnmatch(pattern, part, FNM_LEADING_DIR) == 0;
    }
    free(pattern);
    return matches;
}

bool pz_is_excluded(const char *const *excludes, const char *name) {
    for (const char *const *glob = excludes; glob && *glob; glob++)
        if (glob_matches(*glob, name))
            return true;
    return false;
}

pz_member *pz_package_add(pz_package *package, const char *name, char *path) {
    package->members =
        pz_grow(package->members, package->count, &package->capacity, sizeof(pz_member));
    pz_member *member = &package->members[package->count++];
    *member = (pz_member){.name = pz_safe_name(name)};
    member->path = path;
    member->excluded = pz_is_excluded(package->excludes, member->name);
    if (pz_name_ends_with(member->name, ".gz") && pz_base_name(member->name)[0] != '.') {
        member->name[strlen(member->name) - strlen(".gz")] = '\0';
        member->excluded |= pz_is_excluded(package->excludes, member->name);
    }
    member->role = member->excluded || !*member->name ? PZ_ROLE_OTHER : pz_name_role(member->name);
    return member;
}

/* A folder that is being listed, and those that it was reached from. */
typedef struct folder folder;
struct folder {
    const folder *parent;
    const char *path, *name;
    struct stat facts;
};

typedef struct {
    pz_package *package;
    size_t linked_folders; /* they can multiply a small tree without ever looping */
} folder_walk;

static pz_status list_folder(folder_walk *walk, const folder *here, pz_error *error);

static pz_status refuse_loop(const char *path, pz_error *error) {
    return PZ_FAIL(error, PZ_BAD_INPUT, "%s: a symbolic link loop; remove it, or --exclude it",
                   path);
}

static pz_status enter(folder_walk *walk, const folder *here, pz_error *error) {
    for (const folder *above = here->parent; above; above = above->parent)
        if (above->facts.st_dev == here->facts.st_dev && above->facts.st_ino == here->facts.st_ino)
            return refuse_loop(here->path, error);
    if (walk->linked_folders > MAX_LINKED_FOLDERS)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "%s: more than 1,000 folders lie behind symbolic links; name them directly",
                       here->path);
    return list_folder(walk, here, error);
}

static pz_status visit(folder_walk *walk, folder *entry, pz_error *error) {
    const bool aside = pz_is_excluded(walk->package->excludes, entry->name) ||
                       pz_name_is_aside(pz_base_name(entry->name));
    bool found = lstat(entry->path, &entry->facts) == 0;
    const bool linked = found && S_ISLNK(entry->facts.st_mode);
    if (linked)
        found = stat(entry->path, &entry->facts) == 0;
    if (!found && errno == ELOOP && !aside)
        return refuse_loop(entry->path, error);
    if (found && S_ISDIR(entry->facts.st_mode) && !aside) {
        walk->linked_folders += linked;
        return enter(walk, entry, error);
    }

    pz_member *member = pz_package_add(walk->package, entry->name, pz_xstrdup(entry->path));
    if (found && !S_ISREG(entry->facts.st_mode))
        member->role = PZ_ROLE_OTHER;
    return PZ_OK;
}

static char *join(const char *path, const char *name) {
    return pz_xasprintf("%s%s%s", path, !*path || pz_name_ends_with(path, "/") ? "" : "/", name);
}

static pz_status list_folder(folder_walk *walk, const folder *here, pz_error *error) {
    struct dirent **entries;
    const int count = scandir(here->path, &entries, NULL, NULL);
    if (count < 0)
        return PZ_FAIL_ERRNO(error, PZ_BAD_INPUT, "%s: cannot list the folder", here->path);
    pz_status status = PZ_OK;
    for (int i = 0; i < count; i++) {
        const char *base = entries[i]->d_name;
        if (status == PZ_OK && strcmp(base, ".") != 0 && strcmp(base, "..") != 0) {
            char *path = join(here->path, base), *name = join(here->name, base);
            folder entry = {.parent = here, .path = path, .name = name};
            status = visit(walk, &entry, error);
            free(path);
            free(name);
        }
        free(entries[i]);
    }
    free(entries);
    return status;
}

static pz_status open_file(pz_package *package, const char *path, pz_error *error) {
    PZ_TRY(pz_stream_open(path, &package->lone, error));
    pz_bytes start;
    PZ_TRY(pz_stream_peek(package->lone, &start, error));
    if (!pz_is_archive(path, start)) {
        pz_package_add(package, pz_base_name(path), pz_xstrdup(package->lone->name));
        return PZ_OK;
    }
    package->kind = PZ_PACKAGE_ARCHIVE;
    return pz_archive_unpack(package, path, package->lone, error);
}

static int compare_members(const void *a, const void *b) {
    const pz_member *left = a, *right = b;
    const int order = pz_natural_compare(left->name, right->name);
    return order != 0 ? order : strcmp(left->path, right->path);
}

pz_status pz_package_open(pz_package *package, const char *path, pz_error *error) {
    folder root = {.path = path, .name = ""};
    if (strcmp(path, "-") != 0 && stat(path, &root.facts) == 0 && S_ISDIR(root.facts.st_mode)) {
        package->kind = PZ_PACKAGE_FOLDER;
        PZ_TRY(list_folder(&(folder_walk){.package = package}, &root, error));
    } else {
        PZ_TRY(open_file(package, path, error));
    }
    if (package->count > 1)
        qsort(package->members, package->count, sizeof(pz_member), compare_members);
    return PZ_OK;
}

pz_status pz_package_read(pz_package *package, const pz_member *member, pz_stream **stream,
                          pz_error *error) {
    if (package->kind == PZ_PACKAGE_ARCHIVE)
        return pz_archive_read(package, member, stream, error);
    if (!package->lone || member != package->members)
        return pz_stream_open(member->path, stream, error);
    *stream = package->lone;
    package->lone = NULL;
    return PZ_OK;
}

void pz_package_close(pz_package *package) {
    for (size_t i = 0; i < package->count; i++) {
        free(package->members[i].name);
        free(package->members[i].path);
        free(package->members[i].link);
    }
    free(package->members);
    pz_scratch_free(&package->scratch);
    pz_stream_close(package->lone);
    *package = (pz_package){0};
}
