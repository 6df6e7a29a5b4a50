/* The names in a class's archive. The input is the tests' names, an empty line, and the members'
 * names. No file answers two tests, and no student gets files of two Moodle IDs. */
#include "fuzz/fuzz.h"

#include <archive.h>
#include <archive_entry.h>
#include <sys/mman.h>
#include <unistd.h>

#include "judge/authors.h"
#include "judge/class.h"
#include "judge/series.h"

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

static void require_one_owner(const pz_submission *submission) {
    pz_moodle_name first, other;
    for (size_t i = 0; i < submission->count; i++) {
        const char *a = submission->files[0].member->name, *b = submission->files[i].member->name;
        REQUIRE(pz_find_moodle_name(a, &first) == submission->is_one_student);
        if (pz_find_moodle_name(b, &other))
            REQUIRE(submission->is_one_student &&
                    strncmp(a + first.start, b + other.start, other.id_end + 1 - other.start) == 0);
    }
}

static void match(const pz_matcher *matcher, size_t tests, const pz_submission *submission) {
    pz_match matches[MAX_TESTS];
    const pz_student_file *authors[2];
    pz_outputs *outputs = pz_outputs_new(submission);
    pz_match_outputs(matcher, outputs, matches);
    for (size_t i = 0; i < tests; i++) {
        REQUIRE(!matches[i].tie || (matches[i].output && matches[i].output != matches[i].tie));
        REQUIRE(!matches[i].may_be_copies || matches[i].tie);
        for (size_t j = 0; j < i; j++)
            REQUIRE(!matches[i].output || matches[i].output != matches[j].output);
    }
    if (pz_find_two_authors(matcher, outputs, matches, authors))
        REQUIRE(authors[0] != authors[1]);
    pz_outputs_free(outputs);
}

static void match_class(const char *path, const pz_test *tests, size_t count) {
    pz_matcher *matcher = pz_matcher_new(tests, count);
    pz_class class = {0};
    pz_error error;
    const pz_status status = pz_class_open(&class, path, matcher, &error);
    REQUIRE(status == PZ_OK || status == PZ_BAD_INPUT);
    for (size_t i = 0; status == PZ_OK && i < class.count; i++) {
        pz_submission submission = {0}, series = {0};
        REQUIRE(pz_class_submission(&class, &class.students[i], &submission, &error) == PZ_OK);
        require_one_owner(&submission);
        match(matcher, count, &submission);
        pz_find_series(&submission, &series);
        match(matcher, count, &series);
        pz_submission_close(&series);
        pz_submission_close(&submission);
    }
    pz_class_close(&class);
    pz_matcher_free(matcher);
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
