/* The table `input`: adding and looking up inputs and datasets. The caller holds a transaction.
 *
 * A damaged row may have had any name. So a search that could have matched it fails, except in
 * PZ_STORE_VERIFY mode and for dropping, which get it with `damaged` set. */
#pragma once

#include "puzzles/puzzle.h"
#include "store/store.h"

/* Starts as {0}. In one that the store fills in, the strings are owned. */
typedef struct {
    int64_t id;
    char *dataset, *name;
    bool is_sweep;
    uint64_t cases;         /* that it still has: a drop may remove some from a sweep */
    uint64_t digest;        /* of its cases and wants, as they were ingested */
    uint64_t answer_digest; /* of its expected answers; 0 if and only if it has none */
    char *answer_name;      /* within the dataset, of the answer file that came with it; or NULL */
    pz_language language;
    pz_answer_style style;
    bool damaged; /* then only the id can be trusted, and the names are reduced to ASCII */
} pz_input;

typedef struct {
    pz_input *items;
    size_t count, capacity;
} pz_inputs;

/* Whether two were ingested with the same cases and wants, whatever their expected answers. */
static inline bool pz_inputs_same_cases(const pz_input *a, const pz_input *b) {
    return a->digest == b->digest && a->is_sweep == b->is_sweep;
}

/* Adds an input under a name that is free, and sets its id. */
pz_status pz_store_insert_input(pz_store *store, pz_input *input, pz_error *error);

/* The largest id, or 0. An input that is added later gets a larger one. */
pz_status pz_store_last_input(pz_store *store, int64_t *id, pz_error *error);

/* The id stays 0 if there is no such input. */
pz_status pz_store_find_input(pz_store *store, const char *dataset, const char *name,
                              pz_input *input, pz_error *error);

/* The input that a user means by "judge/1.in", or by any path whose last whole components name just
 * one. Fails with PZ_BAD_INPUT and a suggestion, or the candidates. */
pz_status pz_store_resolve_input(pz_store *store, const char *path, pz_input *input,
                                 pz_error *error);

/* Fails with PZ_BAD_INPUT and a suggestion if there is no such dataset. */
pz_status pz_store_require_dataset(pz_store *store, const char *dataset, pz_error *error);

/* The inputs of a dataset, which must exist, or all for NULL; in the order of ingest. */
pz_status pz_store_list_inputs(pz_store *store, const char *dataset, pz_inputs *inputs,
                               pz_error *error);

/* The inputs of a dataset or, if that is NULL, the one that `path` means; damaged ones too. */
pz_status pz_store_inputs_to_drop(pz_store *store, const char *dataset, const char *path,
                                  pz_inputs *inputs, pz_error *error);

/* "the input judge/1.in is damaged ...". */
pz_status pz_input_damaged(const pz_store *store, const pz_input *input, pz_error *error);

void pz_input_free(pz_input *input);
void pz_inputs_free(pz_inputs *inputs);
