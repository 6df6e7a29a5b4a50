/* The list of a package's files, which package.c and archive.c fill in. */
#pragma once

#include "io/spool.h"
#include "io/stream.h"
#include "package/naming.h"

enum { PZ_MAX_MEMBERS = 100000 };

typedef struct {
    char *name;   /* relative, in UTF-8, with no ".." and no ".gz"; safe to write under a folder */
    char *path;   /* for messages; outside an archive, also where the file is */
    pz_role role; /* by its name; PZ_ROLE_OTHER if it is excluded or is not a regular file */
    bool excluded;

    /* In an archive. */
    uint64_t offset, size; /* in the package's spool */
    bool unpacked;
    char *link; /* the name of the member that it links to, or NULL */
} pz_member;

typedef enum { PZ_PACKAGE_FILE, PZ_PACKAGE_FOLDER, PZ_PACKAGE_ARCHIVE } pz_package_kind;

/* Starts as {0}, except for `excludes`. */
typedef struct {
    const char *const *excludes; /* globs for any run of a name's parts, then NULL */

    pz_package_kind kind;
    pz_member *members; /* in natural order */
    size_t count, capacity;
    FILE *spool;       /* the unpacked members of an archive */
    pz_stream *single; /* a PZ_PACKAGE_FILE's stream until it is taken: a pipe opens only once */
} pz_package;

/* Adds a member, and takes ownership of `path`. Its name is made safe. Valid until the next is
 * added. */
pz_member *pz_package_add(pz_package *package, const char *name, char *path);

void pz_package_close(pz_package *package);

bool pz_is_excluded(const char *const *excludes, const char *name);

/* A relative UTF-8 name that cannot escape from a folder; it may be "". The caller frees it. */
char *pz_safe_name(const char *name);
