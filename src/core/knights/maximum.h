/* The most knights that a board holds, and the ways to place that many. */
#ifndef PZ_CORE_KNIGHTS_MAXIMUM_H
#define PZ_CORE_KNIGHTS_MAXIMUM_H

#include <puzzledb/knights.h>

#endif
