#include <stdlib.h>
#include <string.h>

#include "cli/docgen/docgen.h"

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "man") == 0) {
        pz_docgen_man_page(stdout);
    } else if (argc == 2 && strcmp(argv[1], "completion") == 0) {
        pz_docgen_completion(stdout);
    } else {
        fputs("usage: docgen man|completion\n", stderr);
        return EXIT_FAILURE;
    }
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
