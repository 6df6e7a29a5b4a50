#include "unit/unit.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "io/outfile.h"

static pz_error error;
static char scratch[] = "/tmp/puzzledb-outfile-XXXXXX";

/* Overrides the C library's, to simulate a file system without O_TMPFILE, such as NFS. */
static bool without_proc;
int access(const char *name, int type) {
    return without_proc && strcmp(name, "/proc/self/fd") == 0 ? -1
                                                              : faccessat(AT_FDCWD, name, type, 0);
}

/* Counts the syncs of folders that come after the file "synced" has appeared. */
static size_t folder_syncs;
int fsync(int fd) {
    struct stat info;
    folder_syncs +=
        fstat(fd, &info) == 0 && S_ISDIR(info.st_mode) && fstatat(fd, "synced", &info, 0) == 0;
    return (int)syscall(SYS_fsync, fd);
}

static size_t files_here(void) {
    struct dirent **entries;
    const int count = scandir(".", &entries, NULL, NULL);
    assert_true(count >= 2);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    return (size_t)count - 2;
}

static void assert_holds(const char *path, const char *expected) {
    char text[64] = "";
    FILE *in = fopen(path, "r");
    assert_non_null(in);
    assert_int_equal(fread(text, 1, sizeof text - 1, in), strlen(expected));
    fclose(in);
    assert_string_equal(text, expected);
}

static void save(const char *path, const char *text) {
    pz_outfile file;
    assert_ok(pz_outfile_open(&file, path, &error));
    fputs(text, file.out);
    assert_ok(pz_outfile_commit(&file, &error));
    pz_outfile_close(&file);
}

static void an_abandoned_file_leaves_the_old_one(void **state) {
    (void)state;
    save("answer", "old");
    pz_outfile file;
    assert_ok(pz_outfile_open(&file, "answer", &error));
    fputs("new", file.out);
    fflush(file.out);
    assert_holds("answer", "old");
    pz_outfile_close(&file);
    assert_holds("answer", "old");
    assert_int_equal(files_here(), 1);
    assert_int_equal(unlink("answer"), 0);
}

static void a_link_and_a_mode_survive(void **state) {
    (void)state;
    save("answer", "old");
    assert_int_equal(chmod("answer", 0600) | symlink("answer", "link"), 0);
    save("link", "new");
    assert_holds("answer", "new");
    struct stat found;
    assert_int_equal(stat("answer", &found), 0);
    assert_int_equal(found.st_mode & 0777, 0600);
    assert_int_equal(unlink("answer") | unlink("link"), 0);
}

static void named_temporaries_are_renamed_or_removed(void **state) {
    (void)state;
    const char *const names[] = {"a", "b", "c"};
    pz_outfile files[PZ_COUNT_OF(names)];
    without_proc = true;
    for (size_t i = 0; i < PZ_COUNT_OF(names); i++) {
        assert_ok(pz_outfile_open(&files[i], names[i], &error));
        fputs(names[i], files[i].out);
        assert_ok(pz_outfile_flush(&files[i], &error));
    }
    without_proc = false;
    assert_int_equal(files_here(), 3);
    assert_int_equal(access("a", F_OK), -1);
    assert_int_equal(mkdir("b", 0700), 0);
    assert_fails(pz_outfile_commit_all(files, 3, &error), PZ_FAILED, "cannot write b");
    for (size_t i = 0; i < PZ_COUNT_OF(names); i++)
        pz_outfile_close(&files[i]);
    assert_holds("a", "a");
    assert_int_equal(unlink("a") | rmdir("b"), 0);
    assert_int_equal(files_here(), 0);
}

static void the_folder_is_synced_after_the_rename(void **state) {
    (void)state;
    save("synced", "text");
    assert_int_equal(folder_syncs, 1);
    assert_int_equal(unlink("synced"), 0);
}

static void devices_are_written_directly(void **state) {
    (void)state;
    save("/dev/null", "text");
    pz_outfile file;
    assert_ok(pz_outfile_open(&file, "/dev/full", &error));
    fputs("text", file.out);
    assert_fails(pz_outfile_commit(&file, &error), PZ_FAILED, "/dev/full: No space left");
    pz_outfile_close(&file);
}

static void an_invalid_path_is_bad_input(void **state) {
    (void)state;
    const char *const paths[] = {"missing/answer", "missing/", ".", ""};
    for (size_t i = 0; i < PZ_COUNT_OF(paths); i++) {
        pz_outfile file;
        assert_fails(pz_outfile_open(&file, paths[i], &error), PZ_BAD_INPUT, paths[i]);
        pz_outfile_close(&file);
    }
    assert_int_equal(files_here(), 0);
}

static int enter_scratch(void **state) {
    (void)state;
    return !mkdtemp(scratch) || chdir(scratch) != 0;
}

static int leave_scratch(void **state) {
    (void)state;
    return rmdir(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_abandoned_file_leaves_the_old_one),
        cmocka_unit_test(a_link_and_a_mode_survive),
        cmocka_unit_test(named_temporaries_are_renamed_or_removed),
        cmocka_unit_test(the_folder_is_synced_after_the_rename),
        cmocka_unit_test(devices_are_written_directly),
        cmocka_unit_test(an_invalid_path_is_bad_input),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
