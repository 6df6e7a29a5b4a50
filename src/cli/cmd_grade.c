/* puzzledb grade: a class's verdicts, or its marks, as one table. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/quantity.h"
#include "cli/answer_options.h"
#include "judge/class.h"
#include "judge/grade.h"
#include "judge/platform.h"

static const char *const summary_columns[] = {"student", "accepted", "tests", "id", "review"};

typedef struct {
    char *student, *id;
    pz_mark mark;
} student_mark;

typedef struct {
    const pz_invocation *invocation;
    bool summary;
    pz_table_format format;
    pz_grader *grader;
    pz_class class; /* with --class */
    pz_table *table;
    student_mark *marks;
    size_t count, capacity;
} grading;

static pz_status check_arguments(const pz_invocation *invocation, pz_error *error) {
    size_t classes = 0;
    for (size_t i = 0; i < invocation->option_count; i++)
        classes += strcmp(invocation->options_given[i].option->name, "class") == 0;
    if (classes + (invocation->arg_count > 1) != 1)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "usage: puzzledb grade DATASET DIR..., with a DIR for each student, or "
                       "puzzledb grade DATASET --class PATH, with one PATH for all of them");
    for (size_t i = 1; i < invocation->arg_count; i++)
        if (access(invocation->args[i], R_OK) != 0)
            return PZ_FAIL_ERRNO(error, PZ_BAD_INPUT, "cannot read %s", invocation->args[i]);
    return PZ_OK;
}

static pz_status load_grader(grading *self, const pz_answer_style *style, pz_error *error) {
    const pz_invocation *invocation = self->invocation;
    pz_store *store;
    PZ_TRY(pz_invocation_open(invocation, PZ_STORE_READ, &store, error));
    char *database = pz_invocation_database_option(invocation);
    const pz_grade_options options = {
        .dataset = invocation->args[0],
        .layout = pz_invocation_choice(invocation, "layout", PZ_LAYOUT_OWN),
        .style = pz_invocation_flag(invocation, "style") ? style : NULL,
        .handout = pz_invocation_flag(invocation, "handout"),
        .counts = pz_invocation_flag(invocation, "counts"),
        .database = database,
    };
    const pz_status status = pz_grader_load(store, &options, &self->grader, error);
    free(database);
    pz_store_close(store);
    return status;
}

/* CSV quotes an empty text, to tell it from NULL. */
static pz_cell text_or_empty(const grading *self, const char *text) {
    return pz_cell_text(*text || self->format == PZ_TABLE_JSON ? text : NULL);
}

static pz_status add_student(grading *self, const pz_submission *submission, const char *name,
                             const char *id, pz_error *error) {
    self->marks = pz_grow(self->marks, self->count, &self->capacity, sizeof *self->marks);
    student_mark *added = &self->marks[self->count++];
    *added = (student_mark){pz_xstrdup(name), .id = pz_xstrdup(id)};
    return pz_grade(self->grader, submission, added->student, self->summary ? NULL : self->table,
                    &added->mark, error);
}

/* An archive of one folder that holds several may be a class, or one student's work in parts. The
 * marks are the same either way only if some folder has all the outputs. */
static void review_parts(grading *self) {
    for (size_t i = 0; i < self->count; i++)
        if (!self->class.root || !*self->class.root || *self->marks[i].id ||
            self->marks[i].mark.missing == 0)
            return;
    for (student_mark *row = self->marks; row < self->marks + self->count; row++) {
        PZ_AUTO_FREE char *others = row->mark.review;
        row->mark.review = pz_xasprintf(
            "%s%sno one in %s has all the outputs; if it is one student's work, leave out --class",
            others, *others ? "; " : "", self->class.root);
    }
}

static pz_status add_summary_row(grading *self, const student_mark *row, pz_error *error) {
    const pz_cell cells[PZ_COUNT_OF(summary_columns)] = {
        pz_cell_text(row->student),
        pz_cell_integer((int64_t)row->mark.accepted),
        pz_cell_integer((int64_t)row->mark.tests),
        text_or_empty(self, row->id),
        text_or_empty(self, row->mark.review),
    };
    return pz_table_add(self->table, cells, error);
}

static pz_status grade_folder(grading *self, const char *path, pz_error *error) {
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    char *name = pz_xstrndup(path, length);
    pz_platform_name platform;
    const bool is_named =
        pz_find_platform_name(name, &platform) ||
        (pz_is_plain_file(name) && pz_find_platform_name(pz_base_name(name), &platform));
    char *id = is_named ? pz_xstrndup(platform.id, (size_t)platform.id_length) : pz_xstrdup("");
    pz_submission submission = {0};
    pz_status status = pz_submission_open(&submission, path, error);
    if (status == PZ_OK)
        status = add_student(self, &submission, name, id, error);
    free(id);
    free(name);
    pz_submission_close(&submission);
    return status;
}

static pz_status grade_student(grading *self, const pz_student *student, pz_error *error) {
    pz_submission submission = {0};
    pz_status status = pz_class_submission(&self->class, student, &submission, error);
    if (status == PZ_OK)
        status = add_student(self, &submission, student->name, student->id, error);
    pz_submission_close(&submission);
    return status;
}

static void hint_at_class(const grading *self) {
    const char *class = pz_invocation_text(self->invocation, "class");
    size_t first = 0;
    while (first < self->count && !self->marks[first].mark.may_be_class)
        first++;
    if (first < self->count && (!class || self->count == 1))
        pz_warn("warning: %s was graded as one student; if it holds several, give their folder "
                "or archive to --class, which needs a folder, an archive or a name from Moodle or "
                "Canvas for each",
                self->marks[first].student);
    if (class && *self->class.root)
        pz_invocation_note(self->invocation, "The students are those in the folder %s of %s.",
                           self->class.root, class);
}

/* Returns PZ_DISAGREES, with no message, unless every output was accepted beyond doubt. */
static pz_status print_totals(const grading *self, pz_error *error) {
    size_t reviews = 0;
    bool all_accepted = true;
    fflush(stdout);
    for (size_t i = 0; i < self->count; i++) {
        const pz_mark *mark = &self->marks[i].mark;
        if (!self->summary)
            pz_invocation_note(self->invocation, "%s: %zu of %zu accepted", self->marks[i].student,
                               mark->accepted, mark->tests);
        if (!self->summary && *mark->review)
            pz_warn("warning: review %s: %s", self->marks[i].student, mark->review);
        reviews += *mark->review != '\0';
        all_accepted &= mark->accepted == mark->tests;
    }
    if (self->summary && reviews > 0)
        pz_warn("warning: check %s by hand; the column 'review' says why",
                pz_format_amount(reviews, "mark").text);
    hint_at_class(self);
    error->message[0] = '\0';
    return all_accepted && reviews == 0 ? PZ_OK : PZ_DISAGREES;
}

static pz_status run_grade(pz_invocation *invocation, pz_error *error) {
    PZ_TRY(check_arguments(invocation, error));
    const char *class = pz_invocation_text(invocation, "class");
    const pz_answer_style style = pz_invocation_choice(invocation, "style", PZ_STYLE_PLAIN);
    grading self = {invocation, .summary = pz_invocation_flag(invocation, "summary"),
                    .format = pz_invocation_choice(invocation, "format", PZ_TABLE_ALIGNED)};
    pz_status status;
    PZ_TRY_OUT(load_grader(&self, &style, error));
    if (class)
        PZ_TRY_OUT(pz_class_open(&self.class, class, error));
    PZ_TRY_OUT(pz_table_open(stdout, self.format, self.summary ? summary_columns : pz_grade_columns,
                             self.summary ? PZ_COUNT_OF(summary_columns) : PZ_GRADE_COLUMNS,
                             !pz_invocation_flag(invocation, "no-header"), &self.table, error));
    for (size_t i = 1; i < invocation->arg_count; i++)
        PZ_TRY_OUT(grade_folder(&self, invocation->args[i], error));
    for (size_t i = 0; i < self.class.count; i++)
        PZ_TRY_OUT(grade_student(&self, &self.class.students[i], error));
    review_parts(&self);
    for (size_t i = 0; self.summary && i < self.count; i++)
        PZ_TRY_OUT(add_summary_row(&self, &self.marks[i], error));
    PZ_TRY_OUT(pz_table_finish(self.table, error));
    status = print_totals(&self, error);
out:
    for (size_t i = 0; i < self.count; i++) {
        free(self.marks[i].student);
        free(self.marks[i].id);
        free(self.marks[i].mark.review);
    }
    free(self.marks);
    pz_table_free(self.table);
    pz_class_close(&self.class);
    pz_grader_free(self.grader);
    return status;
}

const pz_command pz_grade_command = {
    .name = "grade",
    .usage = "DATASET [DIR...]",
    .summary = "Judge students' outputs against a dataset",
    .description =
        "Gives one verdict for each student and test: accepted, wrong, malformed or missing, with "
        "the reason. Each DIR is one student's folder or archive; --class takes all of them at "
        "once. Outputs may be named in any judge's convention. The dataset must have been "
        "crunched. What the rules cannot decide is left for you to review, in a column of "
        "--summary or in a warning. The exit status is 1 unless all are accepted and nothing needs "
        "review.",
    .examples =
        (const pz_example[]){
            {"grade judge class/*", "a row for each student and test"},
            {"grade judge --class moodle.zip --summary --format csv", "marks for a spreadsheet"},
            {"grade judge ann --layout kattis", "if the handout was exported with that layout"},
            {0},
        },
    .options =
        (const pz_option[]){
            {"class", 0, "PATH", "a Moodle or Canvas download, or a folder of students", NULL},
            {"layout", 0, "NAME", "number the tests as 'export --layout' does", pz_layout_names},
            {"handout", 0, NULL, "the students had the answers of samples only", NULL},
            {"counts", 0, NULL, "expect what 'export --format count' writes", NULL},
            {"summary", 0, NULL, "one row for each student", NULL},
            PZ_STYLE_OPTION,
            {"format", 0, "FORMAT", "how to write the rows (default table)", pz_table_format_names},
            {"no-header", 0, NULL, "leave out the names of the columns", NULL},
            {0},
        },
    .min_args = 1,
    .max_args = PZ_ANY_NUMBER,
    .run = run_grade,
};
