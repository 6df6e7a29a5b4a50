/* The public C API for lists, which returns one board at a time. */
#include <puzzledb/knights_list.h>

#include <stdlib.h>

#include "solvers/knights/list/unrank.h"

struct pz_knights_list {
    pz_search search;
};

pz_status pz_knights_list_open(uint32_t m, uint32_t n, uint64_t k, pz_knights_list **list,
                               pz_error *error) {
    PZ_REQUIRE_ARGUMENT(list, error);
    *list = malloc(sizeof **list);
    if (!*list)
        return PZ_FAIL(error, PZ_FAILED, "out of memory");
    const pz_status status = pz_search_init(&(*list)->search, m, n, k, NULL, error);
    if (status != PZ_OK) {
        pz_knights_list_close(*list);
        *list = NULL;
    }
    return status;
}

void pz_knights_list_close(pz_knights_list *list) {
    if (list)
        pz_search_free(&list->search);
    free(list);
}

bool pz_knights_list_next(pz_knights_list *list, uint32_t *knights) {
    pz_run run;
    if (!list || pz_search_next(&list->search, 1, &run, NULL) != PZ_OK || run.boards == 0)
        return false;
    if (knights)
        pz_run_pop(&run, list->search.prefix.k, knights);
    return true;
}

pz_status pz_knights_list_seek(pz_knights_list *list, uint64_t number, pz_error *error) {
    PZ_REQUIRE_ARGUMENT(list, error);
    pz_prefix_rewind(&list->search.prefix);
    if (number == 0)
        return PZ_FAIL(error, PZ_BAD_INPUT, "boards are numbered from 1");
    const pz_status status = pz_unrank(&list->search, number - 1, error);
    if (status != PZ_OK)
        pz_prefix_rewind(&list->search.prefix);
    return status;
}
