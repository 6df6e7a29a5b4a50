/* What datasets and inputs are called. Names are UTF-8 and safe as relative paths, because `export`
 * makes files of them. The caller frees those that are returned. */
#ifndef PZ_INGEST_NAMES_H
#define PZ_INGEST_NAMES_H

#include "ingest/ingest.h"

char *pz_dataset_of_folder(const char *path);
char *pz_dataset_of_archive(const char *path);
char *pz_dataset_of_file(const char *path); /* that of its folder */

char *pz_name_of_selector(const pz_selector *selector);

/* For an input that has no name of its own. */
char *pz_name_of_digest(uint64_t digest);

/* Refuses a --dataset or a --name that could not be one. */
pz_status pz_check_given_names(const pz_ingest_options *options, pz_error *error);

/* Copies the names into `input`, or those that the options give instead. `answer` may be NULL. */
void pz_name_input(const pz_ingest_options *options, pz_input *input, const char *dataset,
                   const char *name, const char *answer);

#endif
