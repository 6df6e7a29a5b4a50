#include "puzzles/knights/marks.h"

#include <string.h>

void pz_marks_draw(const pz_knights_graph *graph, const uint32_t *knights, size_t count,
                   char *marks) {
    memset(marks, PZ_MARK_FREE, graph->cells);
    for (size_t i = 0; i < count; i++) {
        const pz_knights_cell at = graph->at[knights[i]];
        marks[knights[i]] = PZ_MARK_KNIGHT;
        for (size_t move = 0; move < at.move_count; move++)
            marks[at.moves[move]] = PZ_MARK_ATTACKED;
    }
}

void pz_marks_join(const pz_knights_graph *graph, const char *marks, pz_buffer *text) {
    if (graph->m == 0)
        return;
    const size_t width = graph->n, size = graph->m * (width + 1);
    uint8_t *at = pz_buffer_reserve(text, size);
    for (size_t row = 0; row < graph->m; row++, at += width + 1) {
        memcpy(at, marks + row * width, width);
        at[width] = '/';
    }
    text->size += size - 1;
}
