#include "solvers/knights/list/reference.h"

#include <stdlib.h>

typedef struct {
    uint32_t cells, n, k;
    uint32_t *knights;
    pz_board_visitor *visit;
    void *context;
} lister;

bool pz_knights_attack(uint32_t n, uint32_t a, uint32_t b) {
    return llabs((int64_t)(a / n) - b / n) * llabs((int64_t)(a % n) - b % n) == 2;
}

static bool is_safe(const lister *list, uint32_t placed, uint32_t cell) {
    for (uint32_t i = 0; i < placed; i++)
        if (pz_knights_attack(list->n, list->knights[i], cell))
            return false;
    return true;
}

static bool place(const lister *list, uint32_t placed, uint32_t from) {
    if (placed == list->k)
        return list->visit(list->context, list->knights);
    for (uint32_t cell = from; cell + (list->k - placed) <= list->cells; cell++) {
        list->knights[placed] = cell;
        if (is_safe(list, placed, cell) && !place(list, placed + 1, cell + 1))
            return false;
    }
    return true;
}

void pz_knights_reference_list(uint32_t m, uint32_t n, uint32_t k, uint32_t *knights,
                               pz_board_visitor *visit, void *context) {
    place(&(lister){m * n, n, k, knights, visit, context}, 0, 0);
}
