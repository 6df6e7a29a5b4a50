/* From a command line to a call. */
#ifndef PZ_CLI_ARGUMENTS_H
#define PZ_CLI_ARGUMENTS_H

#include "cli/command.h"

/* Sorts the arguments into words and options. Unless call->command is set already, the first word
 * names it, and it stays NULL if there is no word. The call borrows from `argv`. */
pz_status pz_arguments_parse(int argc, char **argv, pz_invocation *invocation, pz_error *error);
void pz_arguments_free(pz_invocation *invocation);

#endif
