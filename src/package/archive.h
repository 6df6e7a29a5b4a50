/* Zip, 7z and tar archives, for package.c. */
#pragma once

#include "package/members.h"

/* Detects an archive from the first bytes of a file, after any decompression. */
bool pz_is_archive(const char *path, pz_bytes start);

/* Adds the members of the archive that `stream` holds. `path` is where it can be opened again, or
 * NULL. */
pz_status pz_archive_unpack(pz_package *package, const char *path, pz_stream *stream,
                            pz_error *error);

pz_status pz_archive_read(pz_package *package, const pz_member *member, pz_stream **stream,
                          pz_error *error);
