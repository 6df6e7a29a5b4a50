/* puzzledb grade: a class's verdicts as one table. */
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "cli/answer_options.h"
#include "judge/grade.h"

static pz_status load_exam(const pz_call *call, pz_exam *exam, pz_error *error) {
    pz_store *store;
    PZ_TRY(pz_call_open(call, PZ_STORE_READ, &store, error));
    char *database = pz_call_database_words(call);
    const pz_status status = pz_exam_load(exam, store, call->words[0], database, error);
    free(database);
    pz_store_close(store);
    return status;
}

/* Returns PZ_DISAGREES, with no message, unless every output was accepted. */
static pz_status sum_up(const pz_call *call, const pz_exam *exam, const size_t *accepted,
                        pz_error *error) {
    pz_status status = PZ_OK;
    fflush(stdout);
    for (size_t i = 1; i < call->word_count; i++) {
        pz_call_note(call, "%s: %zu of %zu accepted", call->words[i], accepted[i], exam->count);
        if (accepted[i] < exam->count)
            status = PZ_DISAGREES;
    }
    error->message[0] = '\0';
    return status;
}

static pz_status run_grade(pz_call *call, pz_error *error) {
    for (size_t i = 1; i < call->word_count; i++)
        if (access(call->words[i], R_OK) != 0)
            return PZ_FAIL_ERRNO(error, PZ_BAD_INPUT, "cannot read %s", call->words[i]);

    pz_status status;
    pz_exam exam = {0};
    pz_table *table = NULL;
    size_t *accepted = pz_allocate(call->word_count, sizeof *accepted);
    PZ_TRY_OUT(load_exam(call, &exam, error));
    PZ_TRY_OUT(pz_table_open(stdout, pz_call_choice(call, "format", PZ_TABLE_ALIGNED),
                             pz_grade_columns, PZ_GRADE_COLUMNS, !pz_call_flag(call, "no-header"),
                             &table, error));
    for (size_t i = 1; i < call->word_count; i++)
        PZ_TRY_OUT(pz_exam_grade(&exam, call->words[i], table, &accepted[i], error));
    PZ_TRY_OUT(pz_table_finish(table, error));
    status = sum_up(call, &exam, accepted, error);
out:
    free(accepted);
    pz_table_free(table);
    pz_exam_free(&exam);
    return status;
}

const pz_command pz_grade_command = {
    .name = "grade",
    .usage = "DATASET DIR...",
    .summary = "Judge folders of outputs against a dataset",
    .description =
        "Gives one verdict for each folder and test: accepted, wrong, malformed or missing, with "
        "the first fault. A DIR may be a zip or tar archive, and its outputs may be named in any "
        "judge's convention. The dataset must have been crunched. The exit status is 1 unless all "
        "are accepted.",
    .examples =
        (const pz_example[]){
            {"grade judge class/*", "a row for each student and test"},
            {"grade judge class/* --format csv > marks.csv", "the same for a spreadsheet"},
            {0},
        },
    .options =
        (const pz_option[]){
            {"format", 0, "FORMAT", "how to write the rows (default table)", pz_table_format_names},
            {"no-header", 0, NULL, "leave out the names of the columns", NULL},
            {0},
        },
    .fewest_words = 2,
    .most_words = PZ_ANY_NUMBER,
    .run = run_grade,
};
