/* Opening a database, and checking that it is a puzzledb file before anything is written to it. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/random.h"
#include "sched/machine.h"
#include "sqlext/sqlext.h"
#include "store/connection.h"
#include "store/migrations.h"
#include "store/statement.h"

/* The first version with STRICT tables. An older one would call every database damaged. */
#define MIN_SQLITE_NUMBER 3037000
#define NEEDS_SQLITE "puzzledb needs SQLite 3.37.0 or later"
_Static_assert(SQLITE_VERSION_NUMBER >= MIN_SQLITE_NUMBER,
               NEEDS_SQLITE ", but sqlite3.h is of " SQLITE_VERSION);

/* The file may come from someone else, so its schema is not trusted. The page size applies only to
 * a new file: large pages make a large ingest about a tenth faster. The cache grows only with use.
 * EXTRA also syncs the folder once the journal is deleted; otherwise a power cut could bring the
 * journal back, which would undo the commit. */
static const char settings[] = "PRAGMA page_size = 16384;"
                               "PRAGMA trusted_schema = OFF;"
                               "PRAGMA cell_size_check = ON;"
                               "PRAGMA foreign_keys = ON;"
                               "PRAGMA secure_delete = OFF;"
                               "PRAGMA synchronous = EXTRA;";
static const char reader_settings[] = "PRAGMA cache_size = -8192; PRAGMA query_only = ON";

/* A large transaction is quicker if its pages stay in the cache, but the cache must fit in what a
 * small memory limit leaves beside the solvers. */
static pz_status set_writer_cache(pz_store *store, pz_error *error) {
    const uint64_t bytes = MIN(48 << 20, pz_machine_memory() / 2);
    char setting[64];
    snprintf(setting, sizeof setting, "PRAGMA cache_size = -%" PRIu64, bytes >> 10);
    return pz_store_script(store, setting, error);
}

void pz_store_configure_sqlite(void) {
    /* The statistics cost a mutex lock in each malloc. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);

    /* Otherwise, after one large statement, each small one would copy its pages to a temporary
     * file. */
    sqlite3_config(SQLITE_CONFIG_STMTJRNL_SPILL, -1);
}

pz_status pz_store_check_sqlite(pz_error *error) {
    const int found = sqlite3_libversion_number();
    if (found >= MIN_SQLITE_NUMBER)
        return PZ_OK;
    return PZ_FAIL(
        error, PZ_FAILED,
        NEEDS_SQLITE
        ", but the library here is %d.%d.%d; upgrade it, or put a newer one in LD_LIBRARY_PATH",
        found / 1000000, found / 1000 % 1000, found % 1000);
}

bool pz_file_is_sqlite(const char *path) {
    static const char magic[] = "SQLite format 3";
    char start[sizeof magic] = {0};
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return false; /* reading a pipe would consume its data */
    FILE *in = fopen(path, "rbe");
    if (!in)
        return false;
    const bool whole = fread(start, sizeof start, 1, in) == 1;
    fclose(in);
    return whole && memcmp(start, magic, sizeof magic) == 0;
}

static bool may_create(const pz_store *store) {
    return store->options.mode == PZ_STORE_CREATE || store->options.mode == PZ_STORE_DRY_RUN;
}

static pz_status no_database(const pz_store *store, pz_error *error) {
    return PZ_FAIL(error, PZ_BAD_INPUT,
                   "there is no database at '%s'; 'puzzledb ingest' or 'puzzledb sweep' makes one, "
                   "and --db names another",
                   store->path);
}

/* The name to give SQLite, for which "" is a temporary file. "./" keeps it from interpreting
 * a name like ":memory:" or "file:x". */
static pz_status sqlite_file_name(const pz_store *store, char **name, pz_error *error) {
    struct stat file = {0};
    const bool exists = stat(store->path, &file) == 0;
    if (!exists && errno != ENOENT)
        return PZ_FAIL_ERRNO(error, PZ_FAILED, "cannot open '%s'", store->path);
    if (!exists && !may_create(store))
        return no_database(store, error);
    if (exists && !S_ISREG(file.st_mode))
        return PZ_FAIL(error, PZ_BAD_INPUT, "'%s' is %s, not a database file", store->path,
                       S_ISDIR(file.st_mode) ? "a folder" : "a device or a pipe");
    if (file.st_size == 1) /* which SQLite treats as an empty file, and would overwrite */
        return PZ_FAIL(error, PZ_BAD_INPUT, "'%s' is not an SQLite database", store->path);
    if (file.st_size == 0 && store->options.mode == PZ_STORE_DRY_RUN)
        *name = pz_xstrdup("");
    else
        *name = pz_xasprintf("%s%s", store->path[0] == '/' ? "" : "./", store->path);
    return PZ_OK;
}

static pz_status connect_to_file(pz_store *store, pz_error *error) {
    PZ_AUTO_FREE char *name = NULL;
    PZ_TRY(sqlite_file_name(store, &name, error));
    const int code = pz_store_connect(store, name, may_create(store));
    if (code != SQLITE_OK)
        return pz_store_error(store, code, error);
    sqlite3_busy_handler(store->connection, pz_store_on_busy, store);
    return PZ_OK;
}

/* SQLite notices missing pages, but reads the lost end of the last one as zeros. */
static pz_status check_length(pz_store *store, pz_error *error) {
    int64_t bytes;
    PZ_TRY(pz_store_integer(
        store, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
        PZ_NO_VALUES, &bytes, error));
    struct stat file;
    if (stat(store->path, &file) == 0 && file.st_size < bytes)
        return pz_store_damaged(store, "the file is truncated, so its end", error);
    return PZ_OK;
}

/* The format of an empty database is 0. */
static pz_status read_format(pz_store *store, int64_t *format, pz_error *error) {
    int64_t application, objects;
    PZ_TRY(pz_store_integer(store, "PRAGMA application_id", PZ_NO_VALUES, &application, error));
    PZ_TRY(pz_store_integer(store, "PRAGMA user_version", PZ_NO_VALUES, format, error));
    if (application == PZ_APPLICATION_ID && *format > (int64_t)pz_migration_count)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "'%s' has format %" PRId64 ", from a newer puzzledb; this one reads up to "
                       "format %zu, so upgrade it",
                       store->path, *format, pz_migration_count);
    if (application == PZ_APPLICATION_ID && *format > 0)
        return check_length(store, error);
    PZ_TRY(pz_store_integer(store, "SELECT count(*) FROM sqlite_schema", PZ_NO_VALUES, &objects,
                            error));
    if (application != 0 || *format != 0 || objects != 0)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "'%s' is an SQLite database of another program; --db names a different file",
                       store->path);
    return may_create(store) ? PZ_OK : no_database(store, error);
}

static pz_status migrate_for_writer(pz_store *store, int64_t format, pz_error *error) {
    PZ_TRY(pz_store_begin_write(store, error));
    const pz_status status = pz_store_migrate(store, pz_migrations, pz_migration_count, error);
    store->migration_uncommitted =
        format > 0 && (store->options.keep_format || store->options.mode == PZ_STORE_DRY_RUN);
    return store->migration_uncommitted ? status : pz_store_end(store, status, error);
}

/* Nothing that prevents a migration must prevent a query: a read-only file, a full disk, damage
 * elsewhere in the file, or another reader. */
static pz_status migrate_for_reader(pz_store *store, int64_t format, pz_error *error) {
    bool begun = false;
    if (!store->options.keep_format && pz_store_try_begin_write(store, &begun, error) == PZ_OK &&
        begun &&
        pz_store_end(store, pz_store_migrate(store, pz_migrations, pz_migration_count, error),
                     error) == PZ_OK)
        return PZ_OK;
    return pz_store_emulate_current_format(store, (size_t)format, error);
}

static pz_status set_up(pz_store *store, pz_error *error) {
    PZ_TRY(connect_to_file(store, error));
    int64_t format = 0;
    PZ_TRY(pz_store_begin_read(store, error));
    PZ_TRY(pz_store_end(store, read_format(store, &format, error), error));
    PZ_TRY(pz_store_script(store, settings, error));
    const bool reads =
        store->options.mode == PZ_STORE_READ || store->options.mode == PZ_STORE_VERIFY;
    if (format < (int64_t)pz_migration_count)
        PZ_TRY((reads ? migrate_for_reader : migrate_for_writer)(store, format, error));
    return reads ? pz_store_script(store, reader_settings, error) : set_writer_cache(store, error);
}

pz_status pz_store_open(const pz_store_options *options, pz_store **store, pz_error *error) {
    pz_store *opened = pz_store_new(options);
    const pz_status status = set_up(opened, error);
    if (status != PZ_OK) {
        pz_store_close(opened);
        opened = NULL;
    }
    *store = opened;
    return status;
}

pz_status pz_store_extend_sql(pz_store *store, pz_error *error) {
    int code = pz_register_sql(store->connection);
    if (code == SQLITE_OK)
        code = pz_wrap_views(store->connection, true);
    return code == SQLITE_OK ? PZ_OK : pz_store_error(store, code, error);
}

/* `*busy` is the first source that could not be locked at once, or NULL. */
static pz_status try_lock_all(pz_store *store, pz_store *const *sources, size_t count,
                              pz_store **busy, pz_error *error) {
    *busy = NULL;
    PZ_TRY(pz_store_begin_write(store, error));
    for (size_t i = 0; i < count && !*busy; i++) {
        bool begun;
        PZ_TRY(pz_store_try_begin_read(sources[i], &begun, error));
        *busy = begun ? NULL : sources[i];
    }
    return PZ_OK;
}

/* Two commands that each merge the other's database would wait for ever, if each kept its own file
 * locked meanwhile. So nothing waits for one file while it holds another: it lets go of them all,
 * waits, and starts again. The store is closed for that, since a dry run locks it from the start.
 * The pause differs between processes, so that two of them do not keep colliding. */
pz_status pz_store_open_to_merge(const pz_store_options *options, pz_store *const *sources,
                                 size_t count, pz_store **store, pz_error *error) {
    static const double LONGEST_PAUSE = 0.05;
    for (uint64_t random = (uint64_t)getpid();;) {
        pz_store *busy;
        PZ_TRY(pz_store_open(options, store, error));
        const pz_status status = try_lock_all(*store, sources, count, &busy, error);
        if (status == PZ_OK && !busy)
            return PZ_OK;
        pz_store_close(*store);
        *store = NULL;
        for (size_t i = 0; i < count; i++)
            pz_store_rollback(sources[i]);
        PZ_TRY(status);
        PZ_TRY(pz_store_script(busy, "PRAGMA user_version", error));
        random = pz_mix(random + 1);
        pz_clock_sleep(LONGEST_PAUSE * (double)random / (double)UINT64_MAX);
    }
}
