/* The rows of input_case, for the files of src/store.
 *
 * A row's checksum covers the row, how its input is to be answered, and the key of its case. So
 * whichever of them is damaged, an input never gets the answer to another case. */
#pragma once

#include "store/tables/inputs.h"

typedef struct {
    uint64_t position; /* from 1; a drop leaves gaps */
    uint32_t wants;
    pz_given_answer given_answer; /* borrowed */
} pz_input_case;

/* The initial value of the checksums of an input's rows. */
uint64_t pz_input_seed(const pz_input *input);

/* Rows that are not written yet. Starts as {0}. */
typedef struct {
    struct pz_new_input_case *items;
    size_t count, capacity;
    pz_buffer texts;
} pz_new_input_cases;

void pz_new_input_cases_add(pz_new_input_cases *rows, int64_t input_id, uint64_t seed,
                            const pz_input_case *row, const pz_case *key, int64_t case_id);

/* Their inputs and cases must be stored. Leaves `rows` empty. */
pz_status pz_new_input_cases_write(pz_store *store, pz_new_input_cases *rows, pz_error *error);
void pz_new_input_cases_free(pz_new_input_cases *rows);

/* May take ownership of the record's result, which cannot be trusted unless it is `valid`. */
typedef pz_status pz_input_case_visitor(void *context, const pz_input_case *row, pz_record *record,
                                        bool valid, pz_error *error);

/* In order of position. A row that is damaged or missing is an error. */
pz_status pz_input_cases_walk(pz_store *store, const pz_input *input, pz_input_case_visitor *visit,
                              void *context, pz_error *error);
