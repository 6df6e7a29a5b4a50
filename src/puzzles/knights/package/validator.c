/* Input validator for K knights. Every byte must be as the statement says. */
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { VALID = 42, INVALID = 43, MAX_SIDE = 1000000, MAX_SQUARES = 10000 };

static uint64_t line = 1;

static void expect(bool holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "line %" PRIu64 ": expected %s\n", line, what);
    exit(INVALID);
}

/* Reads a number, which has no sign or leading zero, and the character after it. */
static int64_t read_number(int64_t max, char after, const char *what) {
    int64_t value = 0;
    int next = getchar();
    for (bool first = true; first || next != after; first = false, next = getchar()) {
        expect(next >= '0' && next <= '9' && (first || value > 0), what);
        expect(value <= (max - (next - '0')) / 10, what);
        value = 10 * value + (next - '0');
    }
    return value;
}

int main(void) {
    do {
        const int64_t m = read_number(MAX_SIDE, ' ', "M from 0 to 1,000,000, and a space");
        const int64_t n = read_number(MAX_SIDE, ' ', "N from 0 to 1,000,000, and a space");
        read_number(INT64_MAX, '\n', "K from 0 to 2^63 - 1, and the end of the line");
        expect(m * n <= MAX_SQUARES, "at most 10,000 squares");
        line++;
    } while (ungetc(getchar(), stdin) != EOF);
    return VALID;
}
