/* Command-line parsing. */
#pragma once

#include "cli/command.h"

/* Separates options from positional arguments. Unless invocation->command is set already, the first
 * argument names it, and it stays NULL if there is none. The invocation borrows from `argv`. */
pz_status pz_arguments_parse(int argc, char **argv, pz_invocation *invocation, pz_error *error);
void pz_arguments_free(pz_invocation *invocation);
