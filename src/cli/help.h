/* --help, written from the command table. */
#pragma once

#include <stdio.h>

#include "cli/command.h"

/* The summary and examples of the whole program. */
extern const char pz_program_summary[];
extern const pz_example pz_program_examples[];

/* A command's help, or the program's for NULL. */
void pz_help_write(const pz_command *command, FILE *out);
