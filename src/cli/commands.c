/* The command table. */
#include "cli/command.h"

const pz_command *const pz_commands[] = {
    &pz_ingest_command,
    &pz_sweep_command,
    &pz_crunch_command,
    &pz_status_command,
    &pz_query_command,
    &pz_export_command,
    &pz_sql_command,
    &pz_solve_command,
    &pz_formula_command,
    &pz_check_command,
    &pz_grade_command,
    &pz_verify_command,
    &pz_oeis_command,
    &pz_generate_command,
    &pz_drop_command,
    &pz_report_command,
    NULL,
};

const pz_option pz_common_options[] = {
    {"db", 0, "FILE", "the database (default: $PUZZLEDB, else puzzles.db)", NULL},
    {"quiet", 'q', NULL, "print only results, warnings and errors", NULL},
    {"help", 'h', NULL, "show this help", NULL},
    {0},
};
