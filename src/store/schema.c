#include "store/schema.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "store/migrations.h"
#include "store/statement.h"

/* An object of the format that the file does not have as it should. */
typedef struct {
    const char *type, *name, *sql;
    bool missing;
} difference;

typedef pz_status difference_visitor(void *context, const difference *object, pz_error *error);

static pz_status compare_objects(pz_store *store, pz_store *empty, difference_visitor *visit,
                                 void *context, pz_error *error) {
    enum { MISSING, DIFFERENT, SAME };
    pz_rows rows = pz_store_select(
        empty, "SELECT type, name, sql FROM sqlite_schema WHERE sql NOT NULL", PZ_NO_VALUES);
    while (pz_rows_next(&rows)) {
        difference object = {pz_rows_text(&rows, 0), pz_rows_text(&rows, 1), pz_rows_text(&rows, 2),
                             false};
        int64_t found;
        PZ_TRY(pz_store_integer(
            store,
            "SELECT 1 + (sql IS ?) FROM main.sqlite_schema WHERE type = ? AND name = ? COLLATE "
            "NOCASE",
            PZ_VALUES(PZ_TEXT(object.sql), PZ_TEXT(object.type), PZ_TEXT(object.name)), &found,
            error));
        object.missing = found == MISSING;
        if (found != SAME)
            PZ_TRY(visit(context, &object, error));
    }
    return pz_rows_end(&rows, error);
}

static pz_status visit_differences(pz_store *store, difference_visitor *visit, void *context,
                                   pz_error *error) {
    int64_t format;
    pz_store *empty;
    PZ_TRY(pz_store_integer(store, "PRAGMA user_version", PZ_NO_VALUES, &format, error));
    PZ_TRY(pz_store_open_format((size_t)format, &empty, error));
    const pz_status status = compare_objects(store, empty, visit, context, error);
    pz_store_close(empty);
    return status;
}

/* Indexes and views hold no data of their own. */
static bool can_restore(const difference *object) {
    return strcmp(object->type, "table") != 0;
}

typedef struct {
    pz_schema_fault_visitor *visit;
    void *context;
} reporter;

static pz_status report(void *context, const difference *object, pz_error *error) {
    (void)error;
    const reporter *to = context;
    char *fault = pz_xasprintf("the %s %s %s%s", object->type, object->name,
                               object->missing ? "is missing" : "is not defined as in its format",
                               can_restore(object) ? PZ_REPAIR_ADVICE : "; " PZ_SALVAGE_ADVICE);
    to->visit(to->context, fault);
    free(fault);
    return PZ_OK;
}

pz_status pz_store_check_schema(pz_store *store, pz_schema_fault_visitor *visit, void *context,
                                pz_error *error) {
    return visit_differences(store, report, &(reporter){visit, context}, error);
}

typedef struct {
    pz_store *store;
    const char *name;
} restorer;

static pz_status restore(void *context, const difference *object, pz_error *error) {
    const restorer *self = context;
    if (!can_restore(object) || (self->name && strcmp(self->name, object->name) != 0))
        return PZ_OK;
    char *script =
        pz_xasprintf("DROP %s IF EXISTS %s; %s", object->type, object->name, object->sql);
    const pz_status status = pz_store_script(self->store, script, error);
    free(script);
    return status;
}

pz_status pz_store_restore_schema(pz_store *store, const char *name, pz_error *error) {
    return visit_differences(store, restore, &(restorer){store, name}, error);
}
