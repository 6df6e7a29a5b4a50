/* The files of a folder or an archive as named streams, which may be read in any order. */
#ifndef PZ_PACKAGE_PACKAGE_H
#define PZ_PACKAGE_PACKAGE_H

#include "io/scratch.h"
#include "io/stream.h"
#include "package/naming.h"

enum { PZ_MAX_MEMBERS = 100000 };

typedef struct {
    char *name;   /* relative, in UTF-8, with no ".." and no ".gz"; safe to write under a folder */
    char *path;   /* for messages; outside an archive, also where the file is */
    pz_role role; /* by its name; PZ_ROLE_OTHER if it is excluded or is no plain file */
    bool excluded;

    /* In an archive. */
    uint64_t offset, size; /* in the package's scratch */
    bool unpacked;
    char *link; /* the name of the member that it stands for, or NULL */
} pz_member;

typedef enum { PZ_PACKAGE_FILE, PZ_PACKAGE_FOLDER, PZ_PACKAGE_ARCHIVE } pz_package_kind;

/* Starts as {0}, but for `excludes`. */
typedef struct {
    const char *const *excludes; /* globs for a member's name or any run of its parts; NULL ends */

    pz_package_kind kind;
    pz_member *members; /* in natural order */
    size_t count, capacity;
    pz_scratch scratch;
    pz_stream *lone; /* a PZ_PACKAGE_FILE's stream until it is taken: a pipe opens only once */
} pz_package;

/* Lists a folder, or unpacks the possible tests of a zip or tar archive, which is known by its
 * content. Any other file, "-" too, is a package of one member. Close it after a failure too. */
pz_status pz_package_open(pz_package *package, const char *path, pz_error *error);

/* Opens a member whose role is not PZ_ROLE_OTHER, or the only one of a PZ_PACKAGE_FILE. Gzip is
 * unpacked. The stream is closed before the package. */
pz_status pz_package_read(pz_package *package, const pz_member *member, pz_stream **stream,
                          pz_error *error);

void pz_package_close(pz_package *package);

/* Adds a member, and takes `path`. Its name is made safe. Valid until the next is added. */
pz_member *pz_package_add(pz_package *package, const char *name, char *path);

bool pz_is_excluded(const char *const *excludes, const char *name);

/* A relative name that stays below where it is written, in UTF-8; perhaps "". The caller frees it.
 */
char *pz_safe_name(const char *name);

#endif
