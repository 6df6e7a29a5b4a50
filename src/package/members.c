/* Adding members to a package: name sanitising and --exclude globs. */
#include "package/members.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "io/decode.h"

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

void pz_package_close(pz_package *package) {
    for (size_t i = 0; i < package->count; i++) {
        free(package->members[i].name);
        free(package->members[i].path);
        free(package->members[i].link);
    }
    free(package->members);
    if (package->spool)
        fclose(package->spool);
    pz_stream_close(package->single);
    *package = (pz_package){0};
}
