/* puzzledb grade: a class's verdicts, or its marks, as one table. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/quantity.h"
#include "cli/answer_options.h"
#include "judge/class.h"
#include "judge/grade.h"

static const char *const summary_columns[] = {"student", "accepted", "tests"};

typedef struct {
    char *student;
    pz_mark mark;
} student_mark;

typedef struct {
    const pz_invocation *invocation;
    bool summary;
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
        .database = database,
    };
    const pz_status status = pz_grader_load(store, &options, &self->grader, error);
    free(database);
    pz_store_close(store);
    return status;
}

static pz_status add_student(grading *self, const pz_submission *submission, const char *name,
                             size_t length, pz_error *error) {
    self->marks = pz_grow(self->marks, self->count, &self->capacity, sizeof *self->marks);
    student_mark *added = &self->marks[self->count++];
    added->student = pz_xstrndup(name, length);
    PZ_TRY(pz_grade(self->grader, submission, added->student, self->summary ? NULL : self->table,
                    &added->mark, error));
    const pz_cell cells[PZ_COUNT_OF(summary_columns)] = {
        pz_cell_text(added->student),
        pz_cell_integer((int64_t)added->mark.accepted),
        pz_cell_integer((int64_t)added->mark.tests),
    };
    return self->summary ? pz_table_add(self->table, cells, error) : PZ_OK;
}

static pz_status grade_folder(grading *self, const char *path, pz_error *error) {
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    pz_submission submission = {0};
    pz_status status = pz_submission_open(&submission, path, error);
    if (status == PZ_OK)
        status = add_student(self, &submission, path, length, error);
    pz_submission_close(&submission);
    return status;
}

static pz_status grade_student(grading *self, const pz_student *student, pz_error *error) {
    pz_submission submission = {0};
    pz_status status = pz_class_submission(&self->class, student, &submission, error);
    if (status == PZ_OK)
        status = add_student(self, &submission, student->name, strlen(student->name), error);
    pz_submission_close(&submission);
    return status;
}

/* A summary has no reasons, so each mark that may be too low or too high needs a warning. */
static void warn_of_doubtful_marks(const grading *self) {
    for (size_t i = 0; i < self->count; i++) {
        const pz_mark *mark = &self->marks[i].mark;
        if (mark->has_unjudged_files && mark->better_layout == PZ_LAYOUT_OWN)
            pz_warn("warning: %s: some files could not be judged; run without --summary to see why",
                    self->marks[i].student);
        if (mark->from_handout > 0)
            pz_warn("warning: %s: %s may be the handout's own; run without --summary to see which",
                    self->marks[i].student,
                    pz_format_amount(mark->from_handout, "accepted answer").text);
    }
}

static void print_warnings(const grading *self) {
    const student_mark *renumbered = NULL;
    size_t count = 0;
    for (size_t i = 0; i < self->count; i++)
        if (self->marks[i].mark.better_layout != PZ_LAYOUT_OWN && count++ == 0)
            renumbered = &self->marks[i];
    if (self->class.strays > 0)
        pz_warn("warning: left out %s in no student's folder, such as %s",
                pz_format_amount(self->class.strays, "file").text, self->class.first_stray->path);
    if (renumbered)
        pz_warn("warning: the outputs of %s (%s%s) fit the tests as 'export --layout %s' numbers "
                "them; if that was the handout, grade with --layout %s",
                pz_format_amount(count, "student").text, renumbered->student,
                count > 1 ? ", ..." : "", pz_layout_names[renumbered->mark.better_layout],
                pz_layout_names[renumbered->mark.better_layout]);
    if (self->summary)
        warn_of_doubtful_marks(self);
}

/* Returns PZ_DISAGREES, with no message, unless every output was accepted. */
static pz_status print_totals(const grading *self, pz_error *error) {
    pz_status status = PZ_OK;
    fflush(stdout);
    for (size_t i = 0; i < self->count; i++) {
        const pz_mark *mark = &self->marks[i].mark;
        if (!self->summary)
            pz_invocation_note(self->invocation, "%s: %zu of %zu accepted", self->marks[i].student,
                               mark->accepted, mark->tests);
        if (mark->accepted < mark->tests)
            status = PZ_DISAGREES;
    }
    print_warnings(self);
    error->message[0] = '\0';
    return status;
}

static pz_status run_grade(pz_invocation *invocation, pz_error *error) {
    PZ_TRY(check_arguments(invocation, error));
    const char *class = pz_invocation_text(invocation, "class");
    const pz_answer_style style = pz_invocation_choice(invocation, "style", PZ_STYLE_PLAIN);
    grading self = {invocation, .summary = pz_invocation_flag(invocation, "summary")};
    pz_status status;
    PZ_TRY_OUT(load_grader(&self, &style, error));
    if (class)
        PZ_TRY_OUT(pz_class_open(&self.class, class, pz_grader_matcher(self.grader), error));
    PZ_TRY_OUT(pz_table_open(stdout, pz_invocation_choice(invocation, "format", PZ_TABLE_ALIGNED),
                             self.summary ? summary_columns : pz_grade_columns,
                             self.summary ? PZ_COUNT_OF(summary_columns) : PZ_GRADE_COLUMNS,
                             !pz_invocation_flag(invocation, "no-header"), &self.table, error));
    for (size_t i = 1; i < invocation->arg_count; i++)
        PZ_TRY_OUT(grade_folder(&self, invocation->args[i], error));
    for (size_t i = 0; i < self.class.count; i++)
        PZ_TRY_OUT(grade_student(&self, &self.class.students[i], error));
    PZ_TRY_OUT(pz_table_finish(self.table, error));
    status = print_totals(&self, error);
out:
    for (size_t i = 0; i < self.count; i++)
        free(self.marks[i].student);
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
        "crunched. The exit status is 1 unless all are accepted.",
    .examples =
        (const pz_example[]){
            {"grade judge class/*", "a row for each student and test"},
            {"grade judge --class moodle.zip --summary --format csv", "marks for a spreadsheet"},
            {"grade judge ann --layout kattis", "if the handout was exported with that layout"},
            {0},
        },
    .options =
        (const pz_option[]){
            {"class", 0, "PATH", "Moodle's download, or a folder or zip for each student", NULL},
            {"layout", 0, "NAME", "number the tests as 'export --layout' does", pz_layout_names},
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
