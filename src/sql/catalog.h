/* The names of the views, columns and functions that a query can use. */
#pragma once

#include "base/buffer.h"
#include "store/store.h"

/* Starts as {0}, and owns its strings. Each function below appends to it. */
typedef struct {
    char **items;
    size_t count, capacity;
} pz_names;

/* The views in the schema's order, then knight_boards, which must have been registered. */
pz_status pz_catalog_views(pz_store *store, pz_names *names, pz_error *error);
pz_status pz_catalog_columns(pz_store *store, const char *view, pz_names *names, pz_error *error);
pz_status pz_catalog_functions(pz_store *store, pz_names *names, pz_error *error);

/* Appends them to `text`, separated by commas. */
void pz_names_join(const pz_names *names, pz_buffer *text);
void pz_names_free(pz_names *names);
