/* A tour as the judge writes it: the names of its stops, joined, or the word "impossible". */
#pragma once

#include <stdbool.h>

#include <puzzledb/tour.h>

#define PZ_TOUR_IMPOSSIBLE "impossible"

typedef struct {
    char text[3];
} pz_square_name;

static inline pz_square_name pz_name_square(uint32_t square) {
    return (pz_square_name){{(char)('a' + square / 8), (char)('1' + square % 8)}};
}

/* Reads the name that `text` starts with. */
static inline bool pz_read_square(const char *text, uint32_t *square) {
    if (text[0] < 'a' || text[0] > 'h' || text[1] < '1' || text[1] > '8')
        return false;
    *square = (uint32_t)(8 * (text[0] - 'a') + (text[1] - '1'));
    return true;
}

/* The caller frees the text. */
char *pz_tour_path_to_text(const pz_tour_path *path);

/* Checks only the syntax, not the rules. */
bool pz_tour_path_from_text(const char *text, pz_tour_path *path);

bool pz_tour_is_impossible(const char *text);

/* For a text that is not "impossible". */
uint64_t pz_tour_moves_in(const char *text);
