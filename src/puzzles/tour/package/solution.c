/* The queen's tour by breadth-first search. A state is her square and the set of knights that she
 * has visited. Squares are numbered in the order of their names and moves are tried in that order,
 * so the first path to reach a state is the shortest, and among those the first as a string. */
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SQUARES = 64, MAX_KNIGHTS = 14, STATES = SQUARES << MAX_KNIGHTS };

static char piece[SQUARES];      /* a square is 8 * file + rank */
static uint64_t moves[SQUARES];  /* the squares that she can reach in one move */
static uint32_t visits[SQUARES]; /* the knights around a square */
static bool near_bishop[SQUARES];

static uint64_t seen[1 << MAX_KNIGHTS]; /* for each set of knights, the squares reached with it */
static struct { uint32_t square, visited, parent; } queue[STATES];

static bool read_board(void) {
    for (int32_t rank = 7; rank >= 0; rank--)
        for (int32_t file = 0; file < 8; file++)
            if (scanf(" %c", &piece[8 * file + rank]) != 1)
                return false;
    return true;
}

static bool touches(int32_t a, int32_t b) {
    return abs(a / 8 - b / 8) <= 1 && abs(a % 8 - b % 8) <= 1;
}

static bool is_open(int32_t file, int32_t rank) {
    return file >= 0 && file < 8 && rank >= 0 && rank < 8 && strchr(".Q", piece[8 * file + rank]);
}

static void prepare_square(int32_t square) {
    moves[square] = visits[square] = 0;
    for (int32_t direction = 0; direction < 9; direction++) {
        const int32_t right = direction / 3 - 1, up = direction % 3 - 1;
        for (int32_t file = square / 8 + right, rank = square % 8 + up;
             (right || up) && is_open(file, rank); file += right, rank += up)
            moves[square] |= UINT64_C(1) << (8 * file + rank);
    }
    for (int32_t other = 0, knights = 0; other < SQUARES; other++) {
        if (piece[other] == 'N')
            visits[square] |= (uint32_t)touches(square, other) << knights++;
        if (piece[other] == 'B')
            near_bishop[square] = touches(square, other);
    }
}

static void print_path(uint32_t state) {
    if (state > 0)
        print_path(queue[state].parent);
    printf("%c%c", 'a' + (int)queue[state].square / 8, '1' + (int)queue[state].square % 8);
}

static void solve(void) {
    uint32_t start = 0, knights = 0;
    for (uint32_t square = 0; square < SQUARES; square++) {
        knights += piece[square] == 'N';
        start = piece[square] == 'Q' ? square : start;
    }
    if (knights > MAX_KNIGHTS)
        exit(1);
    for (int32_t square = 0; square < SQUARES; square++)
        prepare_square(square);
    memset(seen, 0, sizeof *seen << knights);
    seen[visits[start]] = UINT64_C(1) << start;
    queue[0].square = start;
    queue[0].visited = visits[start];

    for (uint32_t head = 0, tail = 1; head < tail; head++) {
        if (queue[head].visited == (1U << knights) - 1 && near_bishop[queue[head].square]) {
            print_path(head);
            return;
        }
        for (uint64_t left = moves[queue[head].square]; left; left &= left - 1) {
            const uint32_t square = (uint32_t)__builtin_ctzll(left);
            const uint32_t visited = queue[head].visited | visits[square];
            if (seen[visited] >> square & 1)
                continue;
            seen[visited] |= UINT64_C(1) << square;
            queue[tail].square = square;
            queue[tail].visited = visited;
            queue[tail++].parent = head;
        }
    }
    fputs("impossible", stdout);
}

int main(void) {
    int32_t boards;
    if (scanf("%" SCNd32, &boards) != 1)
        return 1;
    for (int32_t number = 1; number <= boards && read_board(); number++) {
        printf("Scenario #%" PRId32 ":\n", number);
        solve();
        fputs("\n\n", stdout);
    }
    return 0;
}
