/* The names in a class's archive. The input is the tests' names, an empty line, and the members'
 * names. No two students have one name, no student gets files of two platform IDs, and a test's own
 * name fits it. */
#include "fuzz/fuzz.h"

#include <archive.h>
#include <archive_entry.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"
#include "judge/class.h"
#include "judge/matching.h"
#include "judge/platform.h"

enum { MAX_TESTS = 8 };

/* Each member is an empty file, or a folder if its name ends in a slash. */
static int write_tar(char *names) {
    const int file = memfd_create("class", 0);
    struct archive *tar = archive_write_new();
    archive_write_set_format_gnutar(tar);
    REQUIRE(file >= 0 && archive_write_open_fd(tar, file) == ARCHIVE_OK);
    for (const char *name; (name = strsep(&names, "\n")) && *name;) {
        struct archive_entry *header = archive_entry_new();
        archive_entry_set_pathname(header, name);
        archive_entry_set_filetype(header, pz_name_ends_with(name, "/") ? AE_IFDIR : AE_IFREG);
        REQUIRE(archive_write_header(tar, header) >= ARCHIVE_WARN);
        archive_entry_free(header);
    }
    REQUIRE(archive_write_free(tar) == ARCHIVE_OK);
    return file;
}

static void check_student(const pz_class *class, size_t index, const pz_submission *submission) {
    const pz_student *student = &class->students[index];
    for (size_t i = 0; i < index; i++)
        REQUIRE(strcmp(class->students[i].name, student->name) != 0);
    for (size_t i = 0; i < submission->count; i++) {
        pz_platform_name found;
        const char *name = submission->files[i].member->name + strlen(class->root);
        if (pz_find_platform_name(name, &found))
            REQUIRE(strlen(student->id) == (size_t)found.id_length &&
                    !strncmp(student->id, found.id, strlen(student->id)));
    }
}

static void match_class(const char *path, const pz_test *tests, size_t count) {
    pz_matcher matcher = pz_matcher_of(tests, count);
    for (size_t test = 0; test < count; test++) {
        const pz_fit fit = pz_matcher_find(&matcher, tests[test].input_name, false);
        size_t found = 0;
        for (size_t i = 0; i < fit.count; i++)
            found += fit.tests[i].test == test;
        REQUIRE(found == 1 && !fit.spare_words);
    }
    pz_class class = {0};
    pz_error error;
    const pz_status status = pz_class_open(&class, path, &error);
    REQUIRE(status == PZ_OK || status == PZ_BAD_INPUT);
    for (size_t i = 0; status == PZ_OK && i < class.count; i++) {
        pz_submission submission = {0};
        REQUIRE(pz_class_submission(&class, &class.students[i], &submission, &error) == PZ_OK);
        check_student(&class, i, &submission);
        for (size_t j = 0; j < submission.count; j++) {
            const char *name = submission.files[j].name;
            REQUIRE(pz_matcher_find(&matcher, name, submission.is_from_canvas).count <= count);
            pz_kind_of_name(name);
        }
        pz_submission_close(&submission);
    }
    pz_class_close(&class);
    pz_matcher_free(&matcher);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const pz_input input;
    char *text = pz_xstrndup((const char *)data, size), *rest = text;
    pz_test tests[MAX_TESTS];
    size_t count = 0;
    for (const char *line; count < MAX_TESTS && (line = strsep(&rest, "\n")) && *line;) {
        char *name = pz_safe_name(line);
        tests[count++] = (pz_test){&input, .input_name = name, .answer_name = pz_answer_name(name)};
    }
    const int file = write_tar(rest);
    char *path = pz_xasprintf("/proc/self/fd/%d", file);
    match_class(path, tests, count);
    free(path);
    close(file);
    while (count-- > 0) {
        free(tests[count].input_name);
        free(tests[count].answer_name);
    }
    free(text);
    return 0;
}
