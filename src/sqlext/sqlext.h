/* What puzzledb adds to SQL. The program and build/puzzledb.so register the same things. */
#pragma once

/* The extension must call the SQLite that loaded it, which may not be the system's. So this folder
 * is compiled a second time with PZ_LOADABLE, which sends every call through the host's table. */
#ifdef PZ_LOADABLE
#include <sqlite3ext.h>
SQLITE_EXTENSION_INIT3
#else
#include <sqlite3.h>
#endif

/* The extended result code for a list that is not stored. Other clients see a plain error. */
#define PZ_SQLITE_NOT_STORED (SQLITE_ERROR | 80 << 8)

/* Both return an SQLite result code. */
int pz_register_decimals(sqlite3 *db);      /* decimal_add, _sub, _mul, _cmp and _sum */
int pz_register_knight_boards(sqlite3 *db); /* knight_boards(m, n, k) */

static inline int pz_register_sql(sqlite3 *db) {
    const int code = pz_register_decimals(db);
    return code == SQLITE_OK ? pz_register_knight_boards(db) : code;
}
