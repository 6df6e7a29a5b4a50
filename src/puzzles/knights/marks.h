/* A board as its cells' marks: one character for each, in the order of their numbers. */
#pragma once

#include "base/buffer.h"
#include "solvers/knights/list/graph.h"

enum { PZ_MARK_KNIGHT = 'K', PZ_MARK_ATTACKED = 'A', PZ_MARK_FREE = '_' };

/* Marks a legal placement. */
void pz_marks_draw(const pz_knights_graph *graph, const uint32_t *knights, size_t count,
                   char *marks);

/* Appends the rows, joined by '/'. */
void pz_marks_join(const pz_knights_graph *graph, const char *marks, pz_buffer *text);
