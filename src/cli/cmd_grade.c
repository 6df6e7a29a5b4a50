/* puzzledb grade: a class's verdicts as one table. */
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "cli/answer_options.h"
#include "judge/grade.h"

static pz_status load_test_set(const pz_invocation *invocation, pz_test_set *test_set,
                               pz_error *error) {
    pz_store *store;
    PZ_TRY(pz_invocation_open(invocation, PZ_STORE_READ, &store, error));
    char *database = pz_invocation_database_option(invocation);
    const pz_status status =
        pz_test_set_load(test_set, store, invocation->args[0], database, error);
    free(database);
    pz_store_close(store);
    return status;
}

/* Returns PZ_DISAGREES, with no message, unless every output was accepted. */
static pz_status print_totals(const pz_invocation *invocation, const pz_test_set *test_set,
                              const size_t *accepted, pz_error *error) {
    pz_status status = PZ_OK;
    fflush(stdout);
    for (size_t i = 1; i < invocation->arg_count; i++) {
        pz_invocation_note(invocation, "%s: %zu of %zu accepted", invocation->args[i], accepted[i],
                           test_set->count);
        if (accepted[i] < test_set->count)
            status = PZ_DISAGREES;
    }
    error->message[0] = '\0';
    return status;
}

static pz_status run_grade(pz_invocation *invocation, pz_error *error) {
    for (size_t i = 1; i < invocation->arg_count; i++)
        if (access(invocation->args[i], R_OK) != 0)
            return PZ_FAIL_ERRNO(error, PZ_BAD_INPUT, "cannot read %s", invocation->args[i]);

    pz_status status;
    pz_test_set test_set = {0};
    pz_table *table = NULL;
    size_t *accepted = pz_xcalloc(invocation->arg_count, sizeof *accepted);
    PZ_TRY_OUT(load_test_set(invocation, &test_set, error));
    PZ_TRY_OUT(pz_table_open(stdout, pz_invocation_choice(invocation, "format", PZ_TABLE_ALIGNED),
                             pz_grade_columns, PZ_GRADE_COLUMNS,
                             !pz_invocation_flag(invocation, "no-header"), &table, error));
    for (size_t i = 1; i < invocation->arg_count; i++)
        PZ_TRY_OUT(pz_test_set_grade(&test_set, invocation->args[i], table, &accepted[i], error));
    PZ_TRY_OUT(pz_table_finish(table, error));
    status = print_totals(invocation, &test_set, accepted, error);
out:
    free(accepted);
    pz_table_free(table);
    pz_test_set_free(&test_set);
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
    .min_args = 2,
    .max_args = PZ_ANY_NUMBER,
    .run = run_grade,
};
