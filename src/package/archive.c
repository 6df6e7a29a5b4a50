/* Reading archives with libarchive. An answer may come anywhere in an archive, and a tar file can
 * only be read sequentially, so the members that may be tests are unpacked into one spool. Nothing
 * is ever written under a name from the archive.
 *
 * The first pass reads only the headers. That refuses an archive which would unpack to terabytes
 * before any of it is written, and gives the names and the entries that links need. Headers may be
 * false, so the second pass counts the bytes again. An archive from a pipe is first copied to a
 * spool.
 *
 * A member that cannot be unpacked fails only when it is read, since it may never be needed. But
 * libarchive may give up the whole pass at such a member, even when it only skips it. The next pass
 * then goes straight to those that are left. */
#include "package/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/quantity.h"
#include "base/utf8.h"
#include "io/unpack_error.h"
#include "package/entry_names.h"

enum { BLOCK_BYTES = 1 << 16, SAMPLE_BYTES = 1 << 12, MAX_NAME_BYTES = 4096, MAX_PASSES = 200 };
static const uint64_t max_unpacked_bytes = (uint64_t)4 * PZ_MAX_FILE_BYTES;

typedef enum { TAR, ZIP, SEVEN_ZIP } archive_kind;

typedef struct {
    pz_package *package;
    const char *name;
    archive_kind kind;
    pz_entry *entries; /* in the archive's order */
    size_t count, capacity;
    size_t needed; /* the entries that are still to be unpacked */

    /* The archive's bytes come from one of these. A compressed tar is read twice, not copied. */
    FILE *file;
    pz_stream *stream;
    pz_status read_status;
    pz_error read_error;
    uint8_t block[BLOCK_BYTES];

    /* The current pass. */
    struct archive *archive;
    uint64_t bytes;
    size_t unpacked;
    bool gave_up; /* libarchive can go no further */
} reader;

static bool is_empty_zip(pz_bytes start) {
    return PZ_BEGINS_WITH(start, "PK\x05\x06");
}

static archive_kind kind_of(pz_bytes start) {
    if (PZ_BEGINS_WITH(start, "PK\x03\x04") || is_empty_zip(start))
        return ZIP;
    return PZ_BEGINS_WITH(start, "7z\xbc\xaf\x27\x1c") ? SEVEN_ZIP : TAR;
}

bool pz_is_archive(const char *path, pz_bytes start) {
    enum { TAR_MAGIC_AT = 257 };
    const size_t length = pz_uncompressed_length(path);
    if (kind_of(start) != TAR)
        return true;
    if (start.size < PZ_PEEK_BYTES || !memchr(start.data, 0, start.size))
        return false;
    return memcmp(start.data + TAR_MAGIC_AT, "ustar", strlen("ustar")) == 0 ||
           (length >= strlen(".tar") &&
            strncasecmp(path + length - strlen(".tar"), ".tar", strlen(".tar")) == 0);
}

static pz_status refuse_unreadable(const reader *in, const char *name, pz_error *error) {
    if (in->read_status != PZ_OK)
        return PZ_FAIL(error, in->read_status, "%s", in->read_error.message);
    return pz_refuse_unpacking(in->archive, name, "archive", error);
}

static pz_status refuse_size(const reader *in, const char *verb, pz_error *error) {
    return PZ_FAIL(error, PZ_BAD_INPUT,
                   "%s: %s to more than the limit of 4 GiB an archive; if that is meant, unpack it "
                   "and name the folder",
                   in->name, verb);
}

static pz_status count_bytes(reader *in, uint64_t bytes, pz_error *error) {
    if (bytes > max_unpacked_bytes - in->bytes)
        return refuse_size(in, "unpacks", error);
    in->bytes += bytes;
    return PZ_OK;
}

/* Only a zip can skip an entry without decompressing it. */
static pz_status count_skipped(reader *in, struct archive_entry *header, pz_error *error) {
    return count_bytes(in, in->kind == ZIP ? 0 : (uint64_t)archive_entry_size(header), error);
}

static pz_status read_stream(reader *in, pz_stream *stream, size_t *got, pz_error *error) {
    if (pz_stream_is_bomb(stream, max_unpacked_bytes))
        return refuse_size(in, "is on course to unpack", error);
    return pz_stream_read(stream, in->block, BLOCK_BYTES, got, error);
}

/* Reads a stream to its end, and writes it to `copy` unless that is NULL. */
static pz_status drain(reader *in, pz_stream *stream, FILE *copy, pz_error *error) {
    for (size_t got = 1; got > 0;) {
        PZ_TRY(read_stream(in, stream, &got, error));
        PZ_TRY(count_bytes(in, got, error));
        if (copy)
            PZ_TRY(pz_spool_write(copy, in->block, got, error));
    }
    return PZ_OK;
}

static la_ssize_t read_block(struct archive *archive, void *context, const void **block) {
    (void)archive;
    reader *in = context;
    size_t got = 0;
    if (in->stream)
        in->read_status = read_stream(in, in->stream, &got, &in->read_error);
    else if ((got = fread(in->block, 1, BLOCK_BYTES, in->file)) == 0 && ferror(in->file))
        in->read_status = PZ_FAIL_ERRNO(&in->read_error, PZ_FAILED, "%s: cannot read", in->name);
    *block = in->block;
    return in->read_status == PZ_OK ? (la_ssize_t)got : -1;
}

static la_int64_t seek_file(struct archive *archive, void *context, la_int64_t offset, int whence) {
    (void)archive;
    FILE *file = ((reader *)context)->file;
    return fseeko(file, offset, whence) == 0 ? ftello(file) : ARCHIVE_FATAL;
}

static pz_status check_unpackable(const pz_entry *entry, const char *path, pz_error *error) {
    if (entry->size > PZ_MAX_FILE_BYTES)
        return pz_refuse_large_file(path, error);
    return entry->is_encrypted ? pz_refuse_password(path, error) : PZ_OK;
}

static pz_status check_names(const reader *in, const char *name, const char *target,
                             pz_error *error) {
    if (!name || strlen(name) > MAX_NAME_BYTES || (target && strlen(target) > MAX_NAME_BYTES))
        return PZ_FAIL(error, PZ_BAD_INPUT, "%s: a member's name is unreadable or too long",
                       in->name);
    if (in->kind == ZIP &&
        (strcmp(name, "[Content_Types].xml") == 0 || strcmp(name, "META-INF/manifest.xml") == 0))
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "%s: an .xlsx or .ods workbook, or another office document; save it as CSV",
                       in->name);
    return PZ_OK;
}

static pz_entry_kind kind_of_entry(struct archive_entry *header) {
    if (archive_entry_hardlink(header))
        return PZ_ENTRY_HARD_LINK;
    if (archive_entry_symlink(header))
        return PZ_ENTRY_SYMLINK;
    if (archive_entry_filetype(header) == AE_IFDIR)
        return PZ_ENTRY_FOLDER;
    return archive_entry_filetype(header) == AE_IFREG ? PZ_ENTRY_FILE : PZ_ENTRY_DEVICE;
}

static pz_need need_of(const pz_package *package, const pz_member *member) {
    if (!member->is_file || member->fault)
        return PZ_NEED_NOTHING;
    if (member->role != PZ_ROLE_OTHER || package->keep_all)
        return PZ_NEED_ALL;
    return member->has_other_ending ? PZ_NEED_SAMPLE : PZ_NEED_NOTHING;
}

static pz_status list_entry(reader *in, size_t index, struct archive_entry *header,
                            pz_error *error) {
    const char *name = archive_entry_pathname(header), *hard = archive_entry_hardlink(header);
    const char *target = hard ? hard : archive_entry_symlink(header);
    PZ_TRY(check_names(in, name, target, error));
    in->entries = pz_grow(in->entries, index, &in->capacity, sizeof(pz_entry));
    in->entries[in->count++] = (pz_entry){.kind = kind_of_entry(header),
                                          .target = target ? pz_xstrdup(target) : NULL,
                                          .raw = pz_xstrdup(name),
                                          .is_unicode = in->kind == SEVEN_ZIP,
                                          .is_encrypted = archive_entry_is_encrypted(header),
                                          .size = (uint64_t)archive_entry_size(header)};
    return count_skipped(in, header, error);
}

/* libarchive does not show a zip entry's UTF-8 flag, but outside a UTF-8 locale it gives no name
 * for an entry that has the flag and needs it. */
static pz_status note_unicode_flag(reader *in, size_t index, struct archive_entry *header,
                                   pz_error *error) {
    (void)error;
    if (index < in->count)
        in->entries[index].is_unicode = !archive_entry_pathname(header);
    return PZ_OK;
}

static pz_status add_member(reader *in, const pz_entry *entry, pz_error *error) {
    if (entry->kind != PZ_ENTRY_FILE && entry->kind != PZ_ENTRY_DEVICE)
        return PZ_OK;
    pz_member *member =
        pz_package_add(in->package, entry->decoded, pz_xasprintf("%s/%s", in->name, entry->decoded),
                       entry->kind == PZ_ENTRY_FILE);
    free(member->raw);
    member->raw = pz_xstrdup(entry->raw);
    member->entry = (size_t)(entry - in->entries);
    if (need_of(in->package, member) != PZ_NEED_ALL ||
        check_unpackable(entry, member->path, error) != PZ_OK)
        return PZ_OK;
    return count_bytes(in, in->kind == ZIP ? entry->size : 0, error);
}

typedef struct {
    pz_stream stream;
    reader *in;
    bool is_damaged;
} entry_stream;

static pz_status read_entry(pz_stream *stream, uint8_t *into, size_t size, size_t *got,
                            pz_error *error) {
    entry_stream *data = (entry_stream *)stream;
    const la_ssize_t count = archive_read_data(data->in->archive, into, size);
    if (count < 0) {
        data->in->gave_up = count == ARCHIVE_FATAL;
        data->is_damaged = pz_unpack_found_damage(data->in->archive);
        return refuse_unreadable(data->in, stream->name, error);
    }
    *got = (size_t)count;
    return PZ_OK;
}

static void close_nothing(pz_stream *stream) {
    (void)stream;
}

static pz_status spool_entry(entry_stream *data, pz_entry *entry, pz_error *error) {
    const bool whole = entry->need == PZ_NEED_ALL;
    FILE *spool = data->in->package->spool;
    pz_stream *stream = &data->stream;
    uint8_t block[BLOCK_BYTES];
    pz_status status;
    entry->offset = (uint64_t)ftello(spool);
    entry->size = 0;
    PZ_TRY_OUT(pz_stream_unpack(&stream, error));
    stream->limited = true;
    for (size_t got = 1; got > 0 && (whole || entry->size < SAMPLE_BYTES); entry->size += got) {
        PZ_TRY_OUT(pz_stream_read(stream, block, whole ? BLOCK_BYTES : SAMPLE_BYTES, &got, error));
        PZ_TRY_OUT(pz_spool_write(spool, block, got, error));
    }
out:
    pz_stream_close(stream);
    return status;
}

static void set_need(reader *in, pz_entry *entry, pz_need need) {
    in->needed -= entry->need != PZ_NEED_NOTHING;
    in->needed += need != PZ_NEED_NOTHING;
    entry->need = need;
}

static bool may_be_program(const char *name) {
    return pz_name_role(name) == PZ_ROLE_UNCLEAR && !strchr(pz_base_name(name), '.');
}

static pz_status unpack_entry(reader *in, size_t index, struct archive_entry *header,
                              pz_error *error) {
    if (index >= in->count || in->entries[index].need == PZ_NEED_NOTHING)
        return count_skipped(in, header, error);
    pz_entry *entry = &in->entries[index];
    const bool whole = entry->need == PZ_NEED_ALL;
    char *path = pz_xasprintf("%s/%s", in->name, entry->name);
    entry_stream data = {
        {.name = path, .read = read_entry, .close = close_nothing, .limited = true}, .in = in};
    pz_status status = check_unpackable(entry, path, error);
    if (status == PZ_OK)
        status = spool_entry(&data, entry, error);
    else
        entry->size = 0;
    free(path);
    if (in->gave_up && (in->unpacked > 0 || in->kind == TAR))
        return status; /* an earlier member may be the cause, so the next pass tries again */
    if (status == PZ_BAD_INPUT &&
        (!data.is_damaged || !whole || in->package->keep_all || may_be_program(entry->name)))
        entry->fault = pz_xstrdup(error->message);
    else
        PZ_TRY(status);
    set_need(in, entry, PZ_NEED_NOTHING);
    in->unpacked++;
    if (in->gave_up)
        return status;
    return whole ? count_bytes(in, entry->size, error) : count_skipped(in, header, error);
}

typedef pz_status entry_visitor(reader *in, size_t index, struct archive_entry *header,
                                pz_error *error);

static pz_status visit_entries(reader *in, entry_visitor *visit, pz_error *error) {
    struct archive_entry *header;
    const size_t limit = in->package->is_class ? PZ_MAX_CLASS_MEMBERS : PZ_MAX_MEMBERS;
    size_t index = 0;
    for (int result; (result = archive_read_next_header(in->archive, &header)) != ARCHIVE_EOF;) {
        in->gave_up = result != ARCHIVE_OK && result != ARCHIVE_WARN;
        if (in->gave_up)
            return refuse_unreadable(in, in->name, error);
        if (index == limit)
            return PZ_FAIL(error, PZ_BAD_INPUT,
                           "%s: more than the limit of %s archive members; split it", in->name,
                           pz_format_count(limit).text);
        PZ_TRY(visit(in, index++, header, error));
        if (in->unpacked > 0 && in->needed == 0 && in->kind != TAR)
            return PZ_OK;
    }
    /* libarchive takes a tar that is cut between entries for whole, and stops before a checksum. */
    if (index != in->count || (in->kind == TAR && archive_filter_bytes(in->archive, 0) ==
                                                      archive_read_header_position(in->archive)))
        return refuse_unreadable(in, in->name, error);
    return in->stream ? drain(in, in->stream, NULL, error) : PZ_OK;
}

static pz_status run_pass(reader *in, entry_visitor *visit, pz_error *error) {
    static int (*const support[])(struct archive *) = {
        [TAR] = archive_read_support_format_tar,
        [ZIP] = archive_read_support_format_zip_seekable,
        [SEVEN_ZIP] = archive_read_support_format_7zip,
    };
    in->bytes = in->package->spool ? (uint64_t)ftello(in->package->spool) : 0;
    in->unpacked = 0;
    in->gave_up = false;
    in->archive = pz_or_exit(archive_read_new());
    support[in->kind](in->archive);
    if (in->kind != TAR)
        archive_read_set_seek_callback(in->archive, seek_file);
    const bool opened = (!in->file || fseeko(in->file, 0, SEEK_SET) == 0) &&
                        archive_read_open(in->archive, in, NULL, read_block, NULL) == ARCHIVE_OK;
    const pz_status status =
        opened ? visit_entries(in, visit, error) : refuse_unreadable(in, in->name, error);
    archive_read_free(in->archive);
    return status;
}

static pz_status open_source(reader *in, const char *path, pz_stream *stream, pz_error *error) {
    if (path && stream->compressed && in->kind == TAR)
        return pz_stream_open(path, &in->stream, error);
    if (path && !stream->compressed) {
        in->file = fopen(path, "re");
        return in->file ? PZ_OK : PZ_FAIL_ERRNO(error, PZ_BAD_INPUT, "%s: cannot open", path);
    }
    PZ_TRY(pz_spool_open(&in->file, error));
    PZ_TRY(drain(in, stream, in->file, error));
    return pz_spool_rewind(in->file, error);
}

/* A sample is not worth another pass. */
static pz_status unpack_entries(reader *in, pz_error *error) {
    for (uint32_t pass = 1; in->needed > 0 || in->kind == TAR; pass++) {
        const pz_status status = run_pass(in, unpack_entry, error);
        if (status != PZ_BAD_INPUT || !in->gave_up || in->unpacked == 0 || in->kind == TAR ||
            pass == MAX_PASSES)
            return status;
        for (pz_entry *entry = in->entries; entry < in->entries + in->count; entry++)
            if (entry->need == PZ_NEED_SAMPLE) {
                set_need(in, entry, PZ_NEED_NOTHING);
                entry->size = 0;
            }
    }
    return PZ_OK;
}

static pz_status unpack_members(reader *in, const char *path, pz_stream *stream, pz_error *error) {
    pz_package *package = in->package;
    PZ_TRY(open_source(in, path, stream, error));
    PZ_TRY(run_pass(in, list_entry, error));
    if (in->kind == ZIP) {
        const locale_t utf8 = uselocale(LC_GLOBAL_LOCALE);
        const pz_status status = run_pass(in, note_unicode_flag, error);
        uselocale(utf8);
        PZ_TRY(status);
    }
    PZ_TRY(pz_name_entries(in->entries, in->count, in->name, error));
    for (size_t i = 0; i < in->count; i++)
        PZ_TRY(add_member(in, &in->entries[i], error));
    PZ_TRY(pz_add_linked_members(package, in->name, in->entries, in->count, error));
    assert(in->entries || package->count == 0);
    for (size_t i = 0; i < package->count; i++) {
        const pz_member *member = &package->members[i];
        if (need_of(package, member) > in->entries[member->entry].need)
            set_need(in, &in->entries[member->entry], need_of(package, member));
    }
    if (in->stream) {
        pz_stream_close(in->stream);
        PZ_TRY(pz_stream_open(path, &in->stream, error));
    }
    PZ_TRY(pz_spool_open(&package->spool, error));
    PZ_TRY(unpack_entries(in, error));
    for (size_t i = 0; i < package->count; i++) {
        pz_member *member = &package->members[i];
        if (need_of(package, member) == PZ_NEED_NOTHING)
            continue;
        const pz_entry *entry = &in->entries[member->entry];
        member->offset = entry->offset;
        member->size = entry->size;
        member->fault = entry->fault ? pz_xstrdup(entry->fault) : NULL;
    }
    return PZ_OK;
}

pz_status pz_archive_unpack(pz_package *package, const char *path, pz_stream *stream,
                            pz_error *error) {
    pz_bytes start;
    package->kind = PZ_PACKAGE_ARCHIVE;
    PZ_TRY(pz_stream_peek(stream, &start, error));
    if (is_empty_zip(start))
        return PZ_OK;
    reader in = {.package = package, .name = stream->name, .kind = kind_of(start)};

    /* libarchive gives names in the locale's encoding, and drops those that it cannot convert. */
    const locale_t before = uselocale(pz_utf8_locale());
    const pz_status status = unpack_members(&in, path, stream, error);
    uselocale(before);

    for (size_t i = 0; i < in.count; i++) {
        free(in.entries[i].name);
        free(in.entries[i].decoded);
        free(in.entries[i].raw);
        free(in.entries[i].target);
        free(in.entries[i].fault);
    }
    free(in.entries);
    pz_stream_close(in.stream);
    if (in.file)
        fclose(in.file);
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

pz_status pz_archive_read(pz_package *package, const pz_member *member, pz_stream **stream,
                          pz_error *error) {
    if (member->fault)
        return PZ_FAIL(error, PZ_BAD_INPUT, "%s", member->fault);
    assert(need_of(package, member) != PZ_NEED_NOTHING);
    member_stream *opened = pz_xcalloc(1, sizeof *opened);
    opened->stream = (pz_stream){
        .name = member->path, .read = read_member, .close = close_member, .length = member->size};
    opened->spool = package->spool;
    opened->offset = member->offset;
    *stream = &opened->stream;
    return PZ_OK;
}
