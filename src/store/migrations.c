#include "store/migrations.h"

#include <stdio.h>

#include "store/statement.h"

/* Embeds a file in the program as a string. */
#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n.byte 0\n.popsection");        \
    extern const char(name)[] __attribute__((visibility("hidden")))

EMBED(pz_migration_0001, "migrations/0001_initial.sql");

const char *const pz_migrations[] = {pz_migration_0001};
const size_t pz_migration_count = PZ_COUNT_OF(pz_migrations);

static pz_status check_references(pz_store *store, pz_error *error) {
    int64_t broken;
    PZ_TRY(pz_store_integer(store, "SELECT count(*) FROM pragma_foreign_key_check", PZ_NO_VALUES,
                            &broken, error));
    return broken ? pz_store_damaged(store, "a reference between tables", error) : PZ_OK;
}

/* The format is read under the write lock: another process may have migrated it first. */
static pz_status apply_missing(pz_store *store, const char *const *scripts, size_t count,
                               pz_error *error) {
    int64_t format;
    PZ_TRY(pz_store_integer(store, "PRAGMA user_version", PZ_NO_VALUES, &format, error));
    if ((size_t)format >= count)
        return PZ_OK;
    for (size_t next = (size_t)format; next < count; next++) {
        const pz_status status = pz_store_script(store, scripts[next], error);
        if (status != PZ_OK) {
            pz_error_prefix(error, "cannot migrate to format %zu, so nothing was changed",
                            next + 1);
            return status;
        }
    }
    PZ_TRY(check_references(store, error));
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %zu",
             PZ_APPLICATION_ID, count);
    return pz_store_script(store, stamp, error);
}

/* Foreign keys are checked once at the end, so that a script may rebuild a table without its
 * DROP TABLE cascading to the rows that refer to it. */
pz_status pz_store_migrate(pz_store *store, const char *const *scripts, size_t count,
                           pz_error *error) {
    PZ_TRY(pz_store_script(store, "PRAGMA foreign_keys = OFF", error));
    pz_status status = pz_store_begin_write(store, error);
    if (status == PZ_OK)
        status = pz_store_end(store, apply_missing(store, scripts, count, error), error);
    const pz_status restored = pz_store_script(store, "PRAGMA foreign_keys = ON", error);
    return status != PZ_OK ? status : restored;
}
