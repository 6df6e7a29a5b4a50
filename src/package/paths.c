/* Natural order, and the parts of a path. */
#include "package/paths.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

static const char digits[] = "0123456789";

/* Compares the numbers that both texts start with, and moves past them. */
static int compare_numbers(const char **a, const char **b) {
    *a += strspn(*a, "0");
    *b += strspn(*b, "0");
    const size_t left = strspn(*a, digits), right = strspn(*b, digits);
    const int order = left != right ? (left > right) - (left < right) : memcmp(*a, *b, left);
    *a += left;
    *b += right;
    return order;
}

/* A folder's files stay together, and 1.in comes before 1-2.in. */
static int weight(char letter) {
    return letter == '\0'  ? 0
           : letter == '/' ? 1
           : letter == '.' ? 2
                           : 3 + tolower((uint8_t)letter);
}

int pz_natural_compare(const char *a, const char *b) {
    int order = 0;
    for (const char *left = a, *right = b; order == 0 && (*left || *right);)
        if (isdigit((uint8_t)*left) && isdigit((uint8_t)*right))
            order = compare_numbers(&left, &right);
        else
            order = weight(*left++) - weight(*right++);
    return order != 0 ? order : strcmp(a, b);
}

const char *pz_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool pz_name_ends_with(const char *path, const char *ending) {
    const size_t length = strlen(path), wanted = strlen(ending);
    return length >= wanted && strcasecmp(path + length - wanted, ending) == 0;
}

int pz_compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}
