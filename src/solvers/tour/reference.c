/* A breadth-first search over states: a square, and the knights visited so far. Moves are tried in
 * increasing order of their squares, so each state is first reached by the first of its shortest
 * paths. It shares no rule with the fast solver: everything is worked out from coordinates. */
#include "solvers/tour/reference.h"

#include <stdlib.h>

typedef struct {
    uint8_t moves[64][64], move_count[64];
    uint32_t visits[64]; /* a bit for each knight beside the square */
    uint32_t knights;
} board_graph;

static bool are_neighbours(int a, int b) {
    return abs(a / 8 - b / 8) <= 1 && abs(a % 8 - b % 8) <= 1;
}

static int sign(int value) {
    return (value > 0) - (value < 0);
}

static bool can_move(const pz_tour_board *board, int from, int to) {
    const int files = to / 8 - from / 8, ranks = to % 8 - from % 8;
    if (from == to || (files != 0 && ranks != 0 && abs(files) != abs(ranks)))
        return false;
    for (int square = from; square != to;) {
        square += 8 * sign(files) + sign(ranks);
        if ((board->knights | board->pawns) >> square & 1 || square == board->bishop)
            return false;
    }
    return true;
}

static void build_graph(board_graph *graph, const pz_tour_board *board) {
    for (int square = 0; square < 64; square++) {
        const bool has_knight = board->knights >> square & 1;
        for (int other = 0; other < 64; other++) {
            if (can_move(board, square, other))
                graph->moves[square][graph->move_count[square]++] = (uint8_t)other;
            if (has_knight && are_neighbours(square, other))
                graph->visits[other] |= 1U << graph->knights;
        }
        graph->knights += has_knight;
    }
}

/* A state is visited * 64 + square. */
typedef struct {
    uint32_t state, parent; /* the parent's place in the queue */
} queue_entry;

static void trace_back(const queue_entry *queue, uint32_t last, pz_tour_path *path) {
    path->stops = 1;
    for (uint32_t at = last; at > 0; at = queue[at].parent)
        path->stops++;
    for (uint32_t at = last, stop = path->stops; stop-- > 0; at = queue[at].parent)
        path->squares[stop] = queue[at].state % 64;
}

static pz_status search(const pz_tour_board *board, const board_graph *graph, queue_entry *queue,
                        bool *seen, const pz_stop *stop, pz_tour_path *path, pz_error *error) {
    queue[0] = (queue_entry){graph->visits[board->queen] * 64 + board->queen, 0};
    seen[queue[0].state] = true;
    for (uint32_t head = 0, tail = 1; head < tail; head++) {
        PZ_TRY(pz_stop_check(stop, error));
        const uint32_t square = queue[head].state % 64, visited = queue[head].state / 64;
        if (visited == (1U << graph->knights) - 1 && are_neighbours((int)square, board->bishop)) {
            trace_back(queue, head, path);
            return PZ_OK;
        }
        for (uint32_t i = 0; i < graph->move_count[square]; i++) {
            const uint32_t to = graph->moves[square][i];
            const uint32_t next = (visited | graph->visits[to]) * 64 + to;
            if (!seen[next]) {
                seen[next] = true;
                queue[tail++] = (queue_entry){next, head};
            }
        }
    }
    path->stops = 0;
    return PZ_OK;
}

pz_status pz_tour_reference(const pz_tour_board *board, const pz_stop *stop, pz_tour_path *path,
                            pz_error *error) {
    board_graph graph = {0};
    build_graph(&graph, board);
    const size_t states = (size_t)64 << graph.knights;
    queue_entry *queue = malloc(states * sizeof *queue);
    bool *seen = calloc(states, sizeof *seen);
    pz_status status = PZ_FAILED;
    if (queue && seen)
        status = search(board, &graph, queue, seen, stop, path, error);
    else
        pz_error_set(error, "out of memory for the reference solver of tours");
    free(queue);
    free(seen);
    return status;
}
