/* Input validator for N queens: the input is exactly one line that holds N. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { VALID = 42, INVALID = 43, MIN_N = 4, MAX_N = 13 };

int main(void) {
    char input[16], line[16];
    const size_t size = fread(input, 1, sizeof input, stdin);
    for (int32_t n = MIN_N; n <= MAX_N; n++)
        if (size == (size_t)snprintf(line, sizeof line, "%d\n", n) && !memcmp(input, line, size))
            return VALID;
    fprintf(stderr, "expected one line with a number from %d to %d\n", MIN_N, MAX_N);
    return INVALID;
}
