/* Explanations of what is wrong with one board of a given answer. */
#pragma once

#include "base/buffer.h"
#include "solvers/knights/list/graph.h"

/* If the marks are not those of k non-attacking knights, appends why, as the rest of a sentence
 * that begins "board 3 ", and returns true. */
bool pz_explain_marks(const pz_knights_graph *graph, uint64_t k, const char *marks,
                      pz_buffer *text);

/* Appends "knights on (1,1) (2,3)", rows and columns counting from 1. Where they are many, it names
 * those from the first one that `other`, which may be NULL, does not share. */
void pz_name_knights(const pz_knights_graph *graph, const char *marks, const char *other,
                     pz_buffer *text);

/* Of two different legal boards, whether the first is earlier in the list. */
bool pz_marks_precede(const pz_knights_graph *graph, const char *marks, const char *other);
