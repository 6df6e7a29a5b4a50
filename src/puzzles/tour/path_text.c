#include "puzzles/tour/path_text.h"

#include <string.h>

#include "base/memory.h"

char *pz_tour_path_to_text(const pz_tour_path *path) {
    if (path->stops == 0)
        return pz_xstrdup(PZ_TOUR_IMPOSSIBLE);
    char *text = pz_xreallocarray(NULL, 2 * path->stops + 1, 1);
    for (uint32_t stop = 0; stop < path->stops; stop++)
        memcpy(text + 2 * stop, pz_name_square(path->squares[stop]).text, sizeof(pz_square_name));
    return text;
}

bool pz_tour_path_from_text(const char *text, pz_tour_path *path) {
    path->stops = 0;
    if (pz_tour_is_impossible(text))
        return true;
    for (uint32_t square; path->stops < PZ_TOUR_MOST_STOPS && pz_read_square(text, &square);) {
        path->squares[path->stops++] = (uint8_t)square;
        text += 2;
    }
    return path->stops > 0 && !*text;
}

bool pz_tour_is_impossible(const char *text) {
    return strcmp(text, PZ_TOUR_IMPOSSIBLE) == 0;
}

uint64_t pz_tour_moves_in(const char *text) {
    const size_t stops = strlen(text) / 2;
    return stops > 0 ? stops - 1 : 0;
}
