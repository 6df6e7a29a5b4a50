/* Reading archives with libarchive. An answer may come anywhere in an archive, and a tar file can
 * only be read sequentially, so the members that may be tests are unpacked into one spool. Nothing
 * is ever written under a name from the archive.
 *
 * If the archive can be read twice, a first pass reads only the headers, so that one which would
 * unpack to terabytes is refused before any of it is written. Headers may be false, so the second
 * pass counts the bytes again. */
#include "package/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"

enum { BLOCK_BYTES = 1 << 16, MAX_LINK_HOPS = 8, MAX_NAME_BYTES = 4096 };
static const uint64_t max_unpacked_bytes = (uint64_t)4 * PZ_MAX_FILE_BYTES;

/* One reading of an archive from end to end. */
typedef struct {
    pz_package *package;
    const char *name;
    bool headers_only;
    struct archive *archive;
    uint64_t entries, bytes;

    pz_stream *tar; /* NULL for a zip archive */
    FILE *zip;
    pz_status tar_status;
    pz_error tar_error;
    uint8_t block[BLOCK_BYTES];
} pass;

static bool is_empty_zip(pz_bytes start) {
    return PZ_BEGINS_WITH(start, "PK\x05\x06");
}

static bool is_zip(pz_bytes start) {
    return PZ_BEGINS_WITH(start, "PK\x03\x04") || is_empty_zip(start);
}

bool pz_is_archive(const char *path, pz_bytes start) {
    enum { TAR_MAGIC_AT = 257 };
    if (is_zip(start))
        return true;
    if (start.size < PZ_PEEK_BYTES || !memchr(start.data, 0, start.size))
        return false;
    return memcmp(start.data + TAR_MAGIC_AT, "ustar", strlen("ustar")) == 0 ||
           pz_name_ends_with(path, ".tar") || pz_name_ends_with(path, ".tar.gz");
}

static pz_status refuse_damage(const pass *reading, const char *name, pz_error *error) {
    if (reading->tar_status != PZ_OK) {
        *error = reading->tar_error;
        return reading->tar_status;
    }
    const char *cause = archive_error_string(reading->archive);
    return PZ_FAIL(error, PZ_BAD_INPUT,
                   "%s: the archive is truncated or damaged (%s); copy or download it again", name,
                   cause ? cause : "it has no proper end");
}

static pz_status refuse_size(const pass *reading, const char *verb, pz_error *error) {
    return PZ_FAIL(error, PZ_BAD_INPUT,
                   "%s: %s to more than the limit of 4 GiB an archive; if that is meant, unpack it "
                   "and name the folder",
                   reading->name, verb);
}

static pz_status count_bytes(pass *reading, uint64_t bytes, pz_error *error) {
    if (bytes > max_unpacked_bytes - reading->bytes)
        return refuse_size(reading, "unpacks", error);
    reading->bytes += bytes;
    return PZ_OK;
}

typedef struct {
    pz_stream stream;
    pass *reading;
} entry_stream;

static pz_status read_entry(pz_stream *stream, uint8_t *into, size_t size, size_t *got,
                            pz_error *error) {
    const pass *reading = ((entry_stream *)stream)->reading;
    const la_ssize_t count = archive_read_data(reading->archive, into, size);
    if (count < 0)
        return refuse_damage(reading, stream->name, error);
    *got = (size_t)count;
    return PZ_OK;
}

static void close_nothing(pz_stream *stream) {
    (void)stream;
}

static pz_status copy_stream(pz_stream *stream, FILE *spool, pz_error *error) {
    uint8_t block[BLOCK_BYTES];
    stream->limited = true;
    for (size_t got = 1; got > 0;) {
        PZ_TRY(pz_stream_read(stream, block, sizeof block, &got, error));
        PZ_TRY(pz_spool_write(spool, block, got, error));
    }
    return PZ_OK;
}

static pz_status unpack_member(pass *reading, pz_member *member, pz_error *error) {
    entry_stream entry = {{.name = member->path, .read = read_entry, .close = close_nothing},
                          reading};
    FILE *spool = reading->package->spool;
    pz_stream *stream = &entry.stream;
    pz_status status;
    stream->limited = true;
    member->offset = (uint64_t)ftello(spool);
    PZ_TRY_OUT(pz_stream_unpack(&stream, error));
    PZ_TRY_OUT(copy_stream(stream, spool, error));
    member->size = (uint64_t)ftello(spool) - member->offset;
    member->unpacked = true;
    status = count_bytes(reading, member->size, error);
out:
    pz_stream_close(stream);
    return status;
}

/* The member that a hard or symbolic link names, or NULL for an entry that is neither. */
static char *link_target(struct archive_entry *entry, const char *name) {
    const char *hard = archive_entry_hardlink(entry), *soft = archive_entry_symlink(entry);
    if (hard || !soft)
        return hard ? pz_safe_name(hard) : NULL;
    char *joined = pz_xasprintf("%s/../%s", name, soft), *target = pz_safe_name(joined);
    free(joined);
    return target;
}

static pz_status check_name(const pass *reading, const char *name, pz_error *error) {
    if (!name || strlen(name) > MAX_NAME_BYTES)
        return PZ_FAIL(error, PZ_BAD_INPUT, "%s: a member's name is unreadable or too long",
                       reading->name);
    if (!reading->tar &&
        (strcmp(name, "[Content_Types].xml") == 0 || strcmp(name, "META-INF/manifest.xml") == 0))
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "%s: an .xlsx or .ods workbook, or another office document; save it as CSV",
                       reading->name);
    return PZ_OK;
}

static pz_status take_entry(pass *reading, struct archive_entry *entry, pz_error *error) {
    const char *name = archive_entry_pathname(entry);
    const uint64_t size = (uint64_t)archive_entry_size(entry);
    PZ_TRY(check_name(reading, name, error));
    if (archive_entry_filetype(entry) == AE_IFDIR || pz_name_ends_with(name, "\\"))
        return count_bytes(reading, size, error);

    pz_member *member =
        pz_package_add(reading->package, name, pz_xasprintf("%s/%s", reading->name, name));
    member->link = link_target(entry, member->name);
    if (!member->link && archive_entry_filetype(entry) != AE_IFREG)
        member->role = PZ_ROLE_OTHER;
    if (member->role == PZ_ROLE_OTHER || member->link)
        return count_bytes(reading, reading->tar ? size : 0, error);

    if (size > PZ_MAX_FILE_BYTES)
        return pz_refuse_large_file(member->path, error);
    if (archive_entry_is_encrypted(entry))
        return PZ_FAIL(error, PZ_BAD_INPUT, "%s: needs a password; unpack the archive first",
                       member->path);
    return reading->headers_only ? count_bytes(reading, size, error)
                                 : unpack_member(reading, member, error);
}

static la_ssize_t read_tar(struct archive *archive, void *context, const void **block) {
    (void)archive;
    pass *reading = context;
    size_t got = 0;
    if (pz_stream_is_bomb(reading->tar, max_unpacked_bytes))
        reading->tar_status = refuse_size(reading, "is on course to unpack", &reading->tar_error);
    if (reading->tar_status == PZ_OK)
        reading->tar_status =
            pz_stream_read(reading->tar, reading->block, BLOCK_BYTES, &got, &reading->tar_error);
    *block = reading->block;
    return reading->tar_status == PZ_OK ? (la_ssize_t)got : -1;
}

static la_ssize_t read_zip(struct archive *archive, void *context, const void **block) {
    (void)archive;
    pass *reading = context;
    *block = reading->block;
    return (la_ssize_t)fread(reading->block, 1, BLOCK_BYTES, reading->zip);
}

static la_int64_t seek_zip(struct archive *archive, void *context, la_int64_t offset, int whence) {
    (void)archive;
    FILE *zip = ((pass *)context)->zip;
    return fseeko(zip, offset, whence) == 0 ? ftello(zip) : ARCHIVE_FATAL;
}

/* libarchive takes a truncation between members for the end, and stops before gzip's own checksum.
 */
static pz_status check_tar_end(pass *reading, pz_error *error) {
    if (archive_filter_bytes(reading->archive, 0) == archive_read_header_position(reading->archive))
        return refuse_damage(reading, reading->name, error);
    for (size_t got = 1; got > 0;) {
        PZ_TRY(pz_stream_read(reading->tar, reading->block, BLOCK_BYTES, &got, error));
        PZ_TRY(count_bytes(reading, got, error));
    }
    return PZ_OK;
}

static pz_status take_entries(pass *reading, pz_error *error) {
    struct archive_entry *entry;
    for (int outcome;
         (outcome = archive_read_next_header(reading->archive, &entry)) != ARCHIVE_EOF;) {
        if (outcome != ARCHIVE_OK && outcome != ARCHIVE_WARN)
            return refuse_damage(reading, reading->name, error);
        if (++reading->entries > PZ_MAX_MEMBERS)
            return PZ_FAIL(error, PZ_BAD_INPUT,
                           "%s: more than the limit of 100,000 archive members; split it",
                           reading->name);
        PZ_TRY(take_entry(reading, entry, error));
    }
    return reading->tar ? check_tar_end(reading, error) : PZ_OK;
}

/* Reads the stream `tar`, or if that is NULL the zip archive in the file `zip`. */
static pz_status run_pass(pz_package *package, const char *name, pz_stream *tar, FILE *zip,
                          bool headers_only, pz_error *error) {
    pz_package discarded = {.excludes = package->excludes};
    pass reading = {.package = headers_only ? &discarded : package,
                    .name = name,
                    .headers_only = headers_only,
                    .tar = tar,
                    .zip = zip};
    reading.archive = archive_read_new();
    if (!reading.archive)
        return PZ_FAIL(error, PZ_FAILED, "%s: no memory to unpack it", name);
    int outcome;
    if (tar) {
        archive_read_support_format_tar(reading.archive);
        outcome = archive_read_open(reading.archive, &reading, NULL, read_tar, NULL);
    } else {
        archive_read_support_format_zip_seekable(reading.archive);
        rewind(zip);
        archive_read_set_seek_callback(reading.archive, seek_zip);
        outcome = archive_read_open(reading.archive, &reading, NULL, read_zip, NULL);
    }
    const pz_status status = outcome == ARCHIVE_OK ? take_entries(&reading, error)
                                                   : refuse_damage(&reading, name, error);
    archive_read_free(reading.archive);
    pz_package_close(&discarded);
    return status;
}

static pz_status unpack_zip_file(pz_package *package, const char *name, FILE *file,
                                 pz_error *error) {
    PZ_TRY(run_pass(package, name, NULL, file, true, error));
    return run_pass(package, name, NULL, file, false, error);
}

/* Its directory is at the end, so one from a pipe is first copied to where libarchive can seek. */
static pz_status unpack_zip(pz_package *package, const char *path, pz_stream *stream,
                            pz_error *error) {
    FILE *file = stream->length > 0 && pz_is_plain_file(path) ? fopen(path, "re") : NULL;
    pz_status status;
    if (!file) {
        PZ_TRY(pz_spool_open(&file, error));
        PZ_TRY_OUT(copy_stream(stream, file, error));
        PZ_TRY_OUT(pz_spool_rewind(file, error));
    }
    status = unpack_zip_file(package, stream->name, file, error);
out:
    fclose(file);
    return status;
}

static pz_status unpack_tar(pz_package *package, const char *path, pz_stream *stream,
                            pz_error *error) {
    if (pz_is_plain_file(path)) {
        pz_stream *again;
        PZ_TRY(pz_stream_open(path, &again, error));
        const pz_status status = run_pass(package, stream->name, again, NULL, true, error);
        pz_stream_close(again);
        PZ_TRY(status);
    }
    return run_pass(package, stream->name, stream, NULL, false, error);
}

pz_status pz_archive_unpack(pz_package *package, const char *path, pz_stream *stream,
                            pz_error *error) {
    pz_bytes start;
    PZ_TRY(pz_stream_peek(stream, &start, error));
    if (is_empty_zip(start))
        return PZ_OK;
    PZ_TRY(pz_spool_open(&package->spool, error));

    /* libarchive gives names in the locale's encoding, and drops those that it cannot convert. */
    const locale_t before = uselocale(pz_utf8_locale());
    const pz_status status = is_zip(start) ? unpack_zip(package, path, stream, error)
                                           : unpack_tar(package, path, stream, error);
    uselocale(before);
    return status;
}

typedef struct {
    pz_stream stream;
    FILE *spool;
    uint64_t offset;
} member_stream;

static pz_status read_member(pz_stream *stream, uint8_t *into, size_t size, size_t *got,
                             pz_error *error) {
    const member_stream *member = (member_stream *)stream;
    const uint64_t left = stream->length - stream->position;
    *got = size < left ? size : left;
    PZ_TRY(
        pz_spool_seek(member->spool, (off_t)(member->offset + stream->position), SEEK_SET, error));
    return pz_spool_read(member->spool, into, *got, error);
}

static void close_member(pz_stream *stream) {
    free(stream);
}

static int compare_with_member(const void *name, const void *member) {
    return pz_natural_compare(name, ((const pz_member *)member)->name);
}

/* NULL if a link leads to no member. */
static const pz_member *follow_links(const pz_package *package, const pz_member *member) {
    for (uint32_t hops = 0; member->link && hops < MAX_LINK_HOPS; hops++) {
        member = bsearch(member->link, package->members, package->count, sizeof(pz_member),
                         compare_with_member);
        if (!member)
            return NULL;
    }
    return member;
}

pz_status pz_archive_read(pz_package *package, const pz_member *member, pz_stream **stream,
                          pz_error *error) {
    const pz_member *real = follow_links(package, member);
    if (!real || !real->unpacked)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "%s: a link that leads to no test in the archive; pack the file itself",
                       member->path);
    member_stream *opened = pz_xcalloc(1, sizeof *opened);
    opened->stream = (pz_stream){
        .name = member->path, .read = read_member, .close = close_member, .length = real->size};
    opened->spool = package->spool;
    opened->offset = real->offset;
    *stream = &opened->stream;
    return PZ_OK;
}
