/* The puzzledb solvers: everything in libpuzzledb. Build with `pkg-config --cflags --libs
 * puzzledb`. They touch no file and keep no global state, so threads may call them at once. */
#ifndef PUZZLEDB_PUZZLEDB_H
#define PUZZLEDB_PUZZLEDB_H

#include <puzzledb/error.h>
#include <puzzledb/knights.h>
#include <puzzledb/knights_list.h>
#include <puzzledb/queens.h>
#include <puzzledb/tour.h>

#endif
