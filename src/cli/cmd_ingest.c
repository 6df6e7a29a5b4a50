/* puzzledb ingest: files, folders, archives and databases become cases. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/quantity.h"
#include "cli/ingest_common.h"

static const char **collect_excludes(const pz_call *call) {
    const char **globs = pz_allocate(call->given_count + 1, sizeof *globs);
    for (size_t i = 0, count = 0; i < call->given_count; i++)
        if (strcmp(call->given[i].option->name, "exclude") == 0)
            globs[count++] = call->given[i].value;
    return globs;
}

static pz_status verdict(const pz_intake *intake, pz_error *error) {
    if (intake->refused > 0)
        return PZ_FAIL(error, PZ_BAD_INPUT, "%s refused; mend and ingest again",
                       pz_show_amount(intake->refused, "file").text);
    if (intake->merged.disagreements > 0)
        return PZ_FAIL(error, PZ_DISAGREES,
                       "%s left unmerged; 'puzzledb verify --recompute' on each database may show "
                       "which is right",
                       pz_show_amount(intake->merged.disagreements, "disagreement").text);
    return PZ_OK;
}

static pz_status run_ingest(pz_call *call, pz_error *error) {
    pz_intake_call run;
    pz_intake_call_begin(&run, call);
    pz_intake *intake = &run.intake;
    const char **excludes = collect_excludes(call), *puzzle = pz_call_text(call, "puzzle");
    intake->options.excludes = excludes;
    intake->options.keep_going = pz_call_flag(call, "keep-going");

    pz_status status;
    if (puzzle)
        PZ_TRY_OUT(pz_puzzle_named(puzzle, &intake->options.puzzle, error));
    PZ_TRY_OUT(pz_intake_gather(intake, call->words, call->word_count, error));
    PZ_TRY_OUT(pz_intake_call_finish(&run, error));
    status = verdict(intake, error);
out:
    pz_intake_free(intake);
    free(excludes);
    return status;
}

const pz_command pz_ingest_command = {
    .name = "ingest",
    .usage = "PATH...",
    .summary = "Load judge files, sweep files or another database",
    .description =
        "A PATH is a judge's input, a CSV sweep, a folder, a .gz, .zip or .tar.gz file, - for "
        "stdin, or another puzzledb database. The puzzle is found from the content, and answer "
        "files are paired with their inputs by name.\n"
        "Everything is stored, or nothing. The same content again changes nothing; other content "
        "under a known name needs another --dataset, or --replace.",
    .examples =
        (const pz_example[]){
            {"ingest datasets/judge", "a folder of tests with their answers"},
            {"ingest package.zip --dry-run", "see what an archive would be read as"},
            {"ingest datasets/sweeps/quick.csv", "a sweep saved from a spreadsheet"},
            {"ingest server.db", "bring in another database's results"},
            {0},
        },
    .options =
        (const pz_option[]){
            {"dataset", 0, "NAME", "put the inputs in this dataset", NULL},
            {"name", 0, "NAME", "give a single input this name", NULL},
            {"puzzle", 0, "PUZZLE", "read every file as this puzzle",
             (const char *const[]){"tour", "queens", "knights", NULL}},
            {"exclude", 0, "GLOB", "skip the files and folders that match; may be repeated", NULL},
            {"replace", 0, NULL, "let other content take a known name", NULL},
            {"keep-going", 0, NULL, "store the good files even if some are refused", NULL},
            {"dry-run", 0, NULL, "say what would be stored, and store nothing", NULL},
            {0},
        },
    .fewest_words = 1,
    .most_words = PZ_ANY_NUMBER,
    .run = run_ingest,
};
