/* A package's limits follow its tests, so a later export has to rewrite the statement and the
 * programs, but never a setter's edits. Each such file therefore ends in a stamp: a comment with
 * the checksum of the text before it. A file whose stamp is right is as it was exported, and any
 * other is the setter's. Unless it has the stamp of the new text, it may be outdated.
 *
 * The line with the problem's UUID passes from each problem.yaml to the next, whoever wrote it, and
 * so it is left out of the checksum. */
#include "judge/revision.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/checksum.h"
#include "base/memory.h"
#include "package/package.h"

#define STAMP " puzzledb export rewrites this file only until you edit it. Checksum: "

typedef struct {
    pz_bytes before, line, after;
} split_text;

/* Without a UUID, all of the text is `before`. Only problem.yaml has "#" for a comment. */
static split_text split_at_uuid(pz_buffer *text, const char *comment) {
    const char *start = pz_buffer_text(text);
    const char *line = strcmp(comment, "#") == 0 ? strstr(start, "\nuuid: ") : NULL;
    const size_t from = line ? (size_t)(line - start) : text->size;
    const size_t to = line ? from + 1 + strcspn(line + 1, "\n") : from;
    return (split_text){
        {text->data, from}, {text->data + from, to - from}, {text->data + to, text->size - to}};
}

static void keep_uuid(pz_buffer *old, struct pz_problem_file *file) {
    const pz_bytes kept = split_at_uuid(old, file->comment).line;
    const split_text fresh = split_at_uuid(&file->text, file->comment);
    if (kept.size == 0 || fresh.line.size == 0)
        return;
    pz_buffer text = {0};
    pz_buffer_append(&text, fresh.before.data, fresh.before.size);
    pz_buffer_append(&text, kept.data, kept.size);
    pz_buffer_append(&text, fresh.after.data, fresh.after.size);
    pz_buffer_free(&file->text);
    file->text = text;
}

static void add_stamp(pz_buffer *text, const char *comment) {
    const split_text parts = split_at_uuid(text, comment);
    const uint64_t sum = pz_checksum_bytes(pz_checksum_bytes(0, parts.before), parts.after);
    pz_buffer_printf(text, "%s" STAMP "%016" PRIx64 "\n", comment, sum);
}

static bool is_edited(pz_buffer *text, const char *comment) {
    const char *start = pz_buffer_text(text), *stamp = strstr(start, STAMP);
    if (!stamp || stamp < start + strlen(comment))
        return text->size > 0;
    PZ_AUTO(pz_buffer) exported = {0};
    pz_buffer_append(&exported, start, (size_t)(stamp - start) - strlen(comment));
    add_stamp(&exported, comment);
    return !pz_bytes_equal(pz_buffer_bytes(&exported), pz_buffer_bytes(text));
}

typedef struct {
    const char *path, *top;
    pz_package *zip; /* empty for a folder */
} old_package;

/* Leaves `text` empty if there is no such file. */
static pz_status read_old(old_package *old, const char *name, pz_buffer *text, pz_error *error) {
    enum { BLOCK_BYTES = 1 << 14 };
    PZ_AUTO_FREE char *path = pz_xasprintf("%s/%s%s", old->path, old->top, name);
    pz_stream *stream = NULL;
    pz_status status = pz_is_plain_file(path) ? pz_stream_open(path, &stream, error) : PZ_OK;
    for (size_t i = 0; i < old->zip->count && !stream && status == PZ_OK; i++)
        if (strcmp(old->zip->members[i].name, path + strlen(old->path) + 1) == 0)
            status = pz_package_read(old->zip, &old->zip->members[i], &stream, error);
    text->size = 0;
    for (size_t got = 1; stream && status == PZ_OK && got > 0;) {
        status =
            pz_stream_read(stream, pz_buffer_reserve(text, BLOCK_BYTES), BLOCK_BYTES, &got, error);
        text->size += status == PZ_OK ? got : 0;
    }
    pz_stream_close(stream);
    return status;
}

/* The setter may have removed the stamp, or replaced the UUID. Other tools make UUIDs of version 4
 * or 5, and an export makes them of version 8. */
pz_problem_format pz_exported_format(const char *folder) {
    PZ_AUTO(pz_buffer) yaml = {0};
    read_old(&(old_package){folder, "", &(pz_package){0}}, "problem.yaml", &yaml, &(pz_error){0});
    const char *text = pz_buffer_text(&yaml), *uuid = strstr(text, "uuid: ");
    char version = 0;
    if (uuid)
        sscanf(uuid, "uuid: %*[0-9a-f]-%*[0-9a-f]-%c", &version);
    const bool is_current = strstr(text, "problem_format_version: 2") != NULL;
    const bool is_exported = version == '8' || strstr(text, STAMP);
    return !is_exported ? PZ_NO_PROBLEM : is_current ? PZ_PROBLEM_CURRENT : PZ_PROBLEM_LEGACY;
}

/* The formats differ in the keys of problem.yaml and in the statement's folder. */
static pz_status check_format(old_package *old, pz_problem_format format, pz_buffer *text,
                              pz_error *error) {
    const pz_problem_format other =
        format == PZ_PROBLEM_LEGACY ? PZ_PROBLEM_CURRENT : PZ_PROBLEM_LEGACY;
    PZ_TRY(read_old(old, pz_statement_names[other], text, error));
    bool edited = is_edited(text, "%");
    if (text->size > 0 && !edited) {
        PZ_TRY(read_old(old, "problem.yaml", text, error));
        edited = is_edited(text, "#");
    }
    if (!edited)
        return PZ_OK;
    return PZ_FAIL(error, PZ_BAD_INPUT,
                   "%s holds your edits in another format; give --package=%s, or a new destination",
                   old->path, pz_problem_format_names[other]);
}

static void add_name(pz_buffer *names, const char *name) {
    pz_buffer_printf(names, "%s%s", names->size > 0 ? ", " : "", name);
}

pz_status pz_revise(const char *destination, const char *top, pz_problem_format format,
                    pz_problem_files *files, pz_revision *revision, pz_error *error) {
    PZ_CLEANUP(pz_package_close) pz_package zip = {.keep_all = true};
    old_package old = {destination, top, &zip};
    PZ_AUTO(pz_buffer) text = {0};
    if (*top && pz_is_plain_file(destination))
        PZ_TRY(pz_package_open(&zip, destination, error));
    PZ_TRY(check_format(&old, format, &text, error));
    for (struct pz_problem_file *file = files->items; file < files->items + files->count; file++) {
        if (!file->comment)
            continue;
        add_stamp(&file->text, file->comment);
        PZ_TRY(read_old(&old, file->name, &text, error));
        if (!is_edited(&text, file->comment)) {
            keep_uuid(&text, file);
            continue;
        }
        const char *was = strstr(pz_buffer_text(&text), STAMP);
        const char *now = strstr(pz_buffer_text(&file->text), STAMP);
        if (!was || strncmp(was, now, strcspn(now, "\n")) != 0)
            add_name(&revision->outdated, file->name);
        add_name(&revision->kept, file->name);
        pz_buffer_assign(&file->text, pz_buffer_bytes(&text));
    }
    return PZ_OK;
}
