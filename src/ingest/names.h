/* Default names of datasets and inputs. Names are UTF-8 and safe as relative paths, because
 * `export` makes files of them. The caller frees those that are returned. */
#pragma once

#include "puzzles/selector.h"

char *pz_dataset_of_folder(const char *path);
char *pz_dataset_of_archive(const char *path);
char *pz_dataset_of_file(const char *path); /* that of its folder */

char *pz_name_of_selector(const pz_selector *selector);

/* For an input that has no name of its own. */
char *pz_name_of_digest(uint64_t digest);
