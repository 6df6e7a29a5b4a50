/* puzzledb export: a dataset's answers as files for a judge. */
#include <stdlib.h>

#include "base/quantity.h"
#include "cli/answer_options.h"
#include "judge/export.h"

static void summarise(const pz_call *call, const char *destination,
                      const pz_export_summary *summary) {
    const pz_shown written = pz_show_amount(summary->files - summary->unchanged, "file");
    if (summary->unchanged == summary->files)
        pz_call_note(call, "%s is up to date: %s.", destination,
                     pz_show_amount(summary->files, "file").text);
    else if (summary->unchanged > 0)
        pz_call_note(call, "Wrote %s to %s, and left %s unchanged.", written.text, destination,
                     pz_show_count(summary->unchanged).text);
    else
        pz_call_note(call, "Wrote %s to %s.", written.text, destination);
}

static pz_status run_export(pz_call *call, pz_error *error) {
    const pz_language language = pz_call_choice(call, "lang", PZ_LANGUAGE_EN);
    pz_export_options options = {
        .dataset = call->words[0],
        .destination = call->words[1],
        .layout = pz_call_choice(call, "layout", PZ_LAYOUT_OWN),
        .language = pz_call_flag(call, "lang") ? &language : NULL,
        .force = pz_call_flag(call, "force"),
    };
    pz_store *store;
    PZ_TRY(pz_call_max_size(call, &options.max_size, error));
    PZ_TRY(pz_call_open(call, PZ_STORE_READ, &store, error));

    char *database = pz_call_database_words(call);
    options.database = database;
    pz_export_summary summary;
    const pz_status status = pz_export(store, &options, &summary, error);
    if (status == PZ_OK)
        summarise(call, options.destination, &summary);
    free(database);
    pz_store_close(store);
    return status;
}

const pz_command pz_export_command = {
    .name = "export",
    .usage = "DATASET DEST",
    .summary = "Write a dataset's answers to a folder or a zip",
    .description =
        "Each input's answer gets the name and the language of the answer file that came with it, "
        "or else the name that its convention implies: 1.out, 01.a, grader_test1.ok. With "
        "--layout, the inputs are written too, and the tests are numbered as that system expects.\n"
        "Nothing is written if an answer is pending or a file in DEST differs. Each file appears "
        "whole or not at all.",
    .examples =
        (const pz_example[]){
            {"export judge answers/", "the answers alone"},
            {"export judge tests.zip --layout kattis", "inputs and answers, ready to upload"},
            {"export judge judge/ --force", "mend the wrong answers where they lie"},
            {0},
        },
    .options =
        (const pz_option[]){
            {"layout", 0, "NAME", "write inputs and answers for this system", pz_layout_names},
            {"force", 0, NULL, "replace files that differ", NULL},
            PZ_JUDGE_OPTIONS,
            {0},
        },
    .fewest_words = 2,
    .most_words = 2,
    .run = run_export,
};
