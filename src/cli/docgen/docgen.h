/* A program that the build runs, to turn the command table into the man page and shell completion.
 */
#pragma once

#include <stdio.h>

/* puzzledb(1). `make install` replaces @DATADIR@, @DOCDIR@ and @EXTENSIONDIR@. */
void pz_docgen_man_page(FILE *out);
void pz_docgen_completion(FILE *out);
