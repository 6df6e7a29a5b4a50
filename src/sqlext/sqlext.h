/* What puzzledb adds to SQL. The program and build/puzzledb.so register the same things. */
#pragma once

#include <stdbool.h>

/* The extension must call the SQLite that loaded it, which may not be the system's. So this folder
 * is compiled a second time with PZ_LOADABLE, which sends every call through the host's table. */
#ifdef PZ_LOADABLE
#include <sqlite3ext.h>
SQLITE_EXTENSION_INIT3
#else
#include <sqlite3.h>
#endif

/* Extended result codes, whose messages are complete. Other clients see a plain error for a list
 * that is not stored, and a corrupt database for a row that fails its check. */
#define PZ_SQLITE_NOT_STORED (SQLITE_ERROR | 80 << 8)
#define PZ_SQLITE_DAMAGED SQLITE_CORRUPT_VTAB

/* The flags of a function whose value depends only on its arguments. */
#define PZ_SQLITE_PURE (SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS)

/* All of these return an SQLite result code. */
int pz_register_decimals(sqlite3 *db);      /* decimal_*, and the collation `decimal` */
int pz_register_sums(sqlite3 *db);          /* sum, avg and total, in place of SQLite's own */
int pz_register_row_checks(sqlite3 *db);    /* what the wrapped views call */
int pz_register_guards(sqlite3 *db);        /* what a rewritten query calls */
int pz_register_query_check(sqlite3 *db);   /* what the wrapped views call in another client */
int pz_register_knight_boards(sqlite3 *db); /* knight_boards(m, n, k) */

/* Hides each view behind one that sorts exact counts as numbers, and checks the results that are
 * read. In our own program the temporary views are ours, and are wrapped too. In another client the
 * wrappers also check the query, which is not rewritten there. */
int pz_wrap_views(sqlite3 *db, bool in_program);

static inline int pz_register_sql(sqlite3 *db) {
    int code = pz_register_decimals(db);
    if (code == SQLITE_OK)
        code = pz_register_sums(db);
    if (code == SQLITE_OK)
        code = pz_register_row_checks(db);
    if (code == SQLITE_OK)
        code = pz_register_guards(db);
    return code == SQLITE_OK ? pz_register_knight_boards(db) : code;
}
