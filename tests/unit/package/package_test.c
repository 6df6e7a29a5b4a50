/* A package that keeps all its files, as a class's submissions are opened. */
#include "unit/unit.h"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

#include "package/package.h"

#define TEXT(literal) ((pz_bytes){(const uint8_t *)(literal), sizeof(literal) - 1})

static pz_error error;

typedef struct {
    const char *name; /* of a folder if it ends in a slash */
    pz_bytes content;
} file;

static pz_buffer zipped(const file *files, size_t count) {
    enum { ROOM = 4096 };
    pz_buffer zip = {0};
    struct archive *archive = archive_write_new();
    archive_write_set_format_zip(archive);
    archive_write_zip_set_compression_store(archive);
    assert_int_equal(
        archive_write_open_memory(archive, pz_buffer_reserve(&zip, ROOM), ROOM, &zip.size),
        ARCHIVE_OK);
    for (const file *added = files; added < files + count; added++) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, added->name);
        archive_entry_set_filetype(entry,
                                   pz_name_ends_with(added->name, "/") ? AE_IFDIR : AE_IFREG);
        archive_entry_set_size(entry, (la_int64_t)added->content.size);
        assert_int_equal(archive_write_header(archive, entry), ARCHIVE_OK);
        if (added->content.size > 0)
            archive_write_data(archive, added->content.data, added->content.size);
        archive_entry_free(entry);
    }
    assert_int_equal(archive_write_free(archive), ARCHIVE_OK);
    return zip;
}

static void assert_holds(pz_package *package, size_t index, pz_bytes expected) {
    pz_stream *stream;
    pz_bytes start;
    assert_ok(pz_package_read(package, &package->members[index], &stream, &error));
    assert_ok(pz_stream_peek(stream, &start, &error));
    assert_true(pz_bytes_equal(start, expected));
    pz_stream_close(stream);
}

static void one_faulty_member_fails_alone(void **state) {
    (void)state;
    pz_buffer own = zipped((file[]){{"submissions/1.out", TEXT("inner")}}, 1);
    const file files[] = {
        {"ann/", {0}},
        {"ann/work.zip", pz_buffer_bytes(&own)},
        {"bob/", {0}},
        {"cat/1.out", TEXT("damaged")},
        {"dan/work.zip", TEXT("no zip")},
        {"eve/main.c", TEXT("source")},
    };
    pz_buffer class = zipped(files, PZ_COUNT_OF(files));
    *(char *)memmem(class.data, class.size, "damaged", strlen("damaged")) = 'D';
    char path[] = "/tmp/puzzledb-package-XXXXXX";
    const int descriptor = mkstemp(path);
    assert_int_equal(write(descriptor, class.data, class.size), class.size);
    close(descriptor);

    pz_package outer = {0}, inner = {.keep_all = true};
    assert_fails(pz_package_open(&outer, path, &error), PZ_BAD_INPUT, "cat/1.out: the archive is");
    pz_package_close(&outer);
    outer.keep_all = true;
    assert_ok(pz_package_open(&outer, path, &error));
    unlink(path);
    assert_int_equal(outer.count, 5);
    assert_true(outer.members[0].is_archive && outer.members[1].is_folder);
    assert_ok(pz_package_open_member(&inner, &outer, &outer.members[0], &error));
    assert_non_null(strstr(inner.members[0].path, "/ann/work.zip/submissions/1.out"));
    assert_holds(&inner, 0, TEXT("inner"));
    pz_package_close(&inner);
    pz_stream *stream;
    assert_fails(pz_package_read(&outer, &outer.members[2], &stream, &error), PZ_BAD_INPUT,
                 "damaged");
    assert_fails(pz_package_open_member(&inner, &outer, &outer.members[3], &error), PZ_BAD_INPUT,
                 "not a zip");
    assert_holds(&outer, 4, TEXT("source"));
    pz_package_close(&inner);
    pz_package_close(&outer);
    pz_buffer_free(&class);
    pz_buffer_free(&own);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(one_faulty_member_fails_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
