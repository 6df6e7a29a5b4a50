/* In how many ways some knights can be placed on a set of cells of a narrow board. */
#ifndef PZ_SOLVERS_KNIGHTS_LIST_SUBSET_COUNT_H
#define PZ_SOLVERS_KNIGHTS_LIST_SUBSET_COUNT_H

#include "solvers/knights/list/graph.h"

enum { PZ_COMPLETIONS_WIDEST = 12 }; /* the shorter side */

typedef struct pz_completions pz_completions;

/* Borrows the graph. */
pz_status pz_completions_open(const pz_knights_graph *graph, pz_completions **completions,
                              pz_error *error);
void pz_completions_close(pz_completions *completions); /* takes NULL too */

/* `*ways` is UINT64_MAX if there are that many or more. */
pz_status pz_completions_count(pz_completions *completions, const pz_cell_set *set,
                               uint32_t knights, uint64_t *ways, pz_error *error);

#endif
