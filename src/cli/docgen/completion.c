/* Bash completion: a few functions that look words up, written from the tables, and one that does
 * the rest. It needs nothing of the bash-completion package. Where it offers nothing, bash offers
 * file names. */
#include <string.h>

#include "cli/command.h"
#include "cli/docgen/docgen.h"
#include "puzzles/puzzle.h"

static const char MAIN_FUNCTION[] =
    "_puzzledb() {\n"
    "    local typed=${COMP_WORDS[COMP_CWORD]} command='' option='' words=0 offer i word\n"
    "    [[ $1 == *puzzledb-mpi ]] && command=crunch\n"
    "    for ((i = 1; i < COMP_CWORD; i++)); do\n"
    "        word=${COMP_WORDS[i]}\n"
    "        if [[ $option ]]; then\n"
    "            [[ $word == = ]] || option=''\n"
    "        elif [[ $word == -?* ]]; then\n"
    "            _puzzledb_values \"$command\" \"$word\" && option=$word\n"
    "        elif [[ $command ]]; then\n"
    "            words=$((words + 1))\n"
    "        elif [[ $word != help ]]; then\n"
    "            command=$word\n"
    "        fi\n"
    "    done\n"
    "    offer=''\n"
    "    COMPREPLY=()\n"
    "    if [[ $option ]]; then\n"
    "        typed=${typed#=}\n"
    "        _puzzledb_values \"$command\" \"$option\"\n"
    "    elif [[ $typed == -* ]]; then\n"
    "        _puzzledb_options \"$command\"\n"
    "    elif ((words == 0)); then\n"
    "        _puzzledb_first_words \"$command\"\n"
    "    fi\n"
    "    mapfile -t COMPREPLY < <(compgen -W \"$offer\" -- \"$typed\")\n"
    "    if [[ $command && ! $option && $typed != -* && ${#COMPREPLY[@]} -gt 0 ]]; then\n"
    "        mapfile -t -O \"${#COMPREPLY[@]}\" COMPREPLY < <(compgen -f -- \"$typed\")\n"
    "        [[ ${#COMPREPLY[@]} -gt 1 ]] && compopt -o filenames 2>/dev/null\n"
    "    fi\n"
    "    return 0\n"
    "}\n\n"
    "complete -o default -F _puzzledb puzzledb puzzledb-mpi\n";

static void write_value_cases(const char *command, const pz_option *options, FILE *out) {
    for (const pz_option *option = options; option && option->name; option++) {
        if (!pz_option_needs_value(option))
            continue;
        fprintf(out, "    %s:--%s", command, option->name);
        if (option->letter > PZ_ONE_DASH)
            fprintf(out, " | %s:-%c", command, option->letter);
        fputs(") offer='", out);
        for (size_t i = 0; option->choices && option->choices[i]; i++)
            fprintf(out, "%s%s", i > 0 ? " " : "", option->choices[i]);
        fputs("' ;;\n", out);
    }
}

static void write_values(FILE *out) {
    fputs("# Fails unless the option takes a value.\n"
          "_puzzledb_values() {\n    case $1:$2 in\n",
          out);
    write_value_cases("*", pz_common_options, out);
    for (const pz_command *const *command = pz_commands; *command; command++)
        write_value_cases((*command)->name, (*command)->options, out);
    fputs("    *) return 1 ;;\n    esac\n}\n\n", out);
}

static void write_option_names(const pz_option *options, FILE *out) {
    for (const pz_option *option = options; option && option->name; option++)
        fprintf(out, " --%s", option->name);
}

static void write_options(FILE *out) {
    fputs("_puzzledb_options() {\n    offer='", out);
    write_option_names(pz_common_options, out);
    fputs("'\n    case $1 in\n    '') offer+=' --version' ;;\n", out);
    for (const pz_command *const *command = pz_commands; *command; command++) {
        fprintf(out, "    %s) offer+='", (*command)->name);
        write_option_names((*command)->options, out);
        fputs("' ;;\n", out);
    }
    fputs("    esac\n}\n\n", out);
}

/* The usage line decides: "SELECTOR" and "TARGET" start with a puzzle, and "tour" names itself. */
static bool takes_puzzle(const pz_command *command, const pz_puzzle *puzzle) {
    return (strstr(command->usage, "SELECTOR") && puzzle->select) ||
           strstr(command->usage, "TARGET") || strcmp(command->usage, puzzle->name) == 0;
}

static void write_first_words(FILE *out) {
    fputs("_puzzledb_first_words() {\n    case $1 in\n    '') offer='help", out);
    for (const pz_command *const *command = pz_commands; *command; command++)
        fprintf(out, " %s", (*command)->name);
    fputs("' ;;\n", out);
    for (const pz_command *const *command = pz_commands; *command; command++) {
        fprintf(out, "    %s) offer='", (*command)->name);
        for (size_t i = 0; i < PZ_PUZZLE_COUNT; i++)
            if (takes_puzzle(*command, pz_puzzles[i]))
                fprintf(out, " %s", pz_puzzles[i]->name);
        fputs("' ;;\n", out);
    }
    fputs("    esac\n}\n\n", out);
}

void pz_docgen_completion(FILE *out) {
    fputs("# Bash completion for puzzledb " PZ_VERSION ", generated from its command table.\n"
          "# shellcheck shell=bash\n\n",
          out);
    write_values(out);
    write_options(out);
    write_first_words(out);
    fputs(MAIN_FUNCTION, out);
}
