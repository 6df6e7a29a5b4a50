/* Comparing a file's schema with that of its format. Objects that a user has added are ignored. */
#pragma once

#include "store/store.h"

/* `fault` is a whole finding with its remedy: "the view queens is missing; ...". */
typedef void pz_schema_fault_visitor(void *context, const char *fault);

/* Reports each table, index and view that is missing or differs. Any status but PZ_OK means that
 * the comparison could not be finished. */
pz_status pz_store_check_schema(pz_store *store, pz_schema_fault_visitor *visit, void *context,
                                pz_error *error);

/* Creates such indexes and views again: the one of this name, or all for NULL. The caller holds a
 * write transaction. */
pz_status pz_store_restore_schema(pz_store *store, const char *name, pz_error *error);
