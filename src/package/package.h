/* The files of a folder or an archive as named streams, which may be read in any order. */
#pragma once

#include "package/members.h"

/* Lists a folder, or unpacks the possible tests of a zip or tar archive, which is detected by
 * its content. Any other file, "-" too, is a package of one member. Close it after a failure too.
 */
pz_status pz_package_open(pz_package *package, const char *path, pz_error *error);

/* Opens a member whose role is not PZ_ROLE_OTHER, or the only one of a PZ_PACKAGE_FILE. Gzip is
 * unpacked. The stream is closed before the package. */
pz_status pz_package_read(pz_package *package, const pz_member *member, pz_stream **stream,
                          pz_error *error);
