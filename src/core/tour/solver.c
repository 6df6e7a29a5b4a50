/* For each square keep a bit for every subset of the knights: "arriving here with these still to
 * visit, she can finish within t moves". Layer t + 1 follows from layer t by whole words. Stop at
 * the first layer that holds the start, then walk forward by the least square that can finish. */
#include "core/tour/solver.h"

#include <stdlib.h>
#include <string.h>

#include "core/tour/course.h"

static size_t words_for(uint32_t knights) {
    return knights > 6 ? (size_t)1 << (knights - 6) : 1;
}

static void visit(uint64_t *subsets, size_t words, uint32_t visited) {
    static const uint64_t without[6] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
                                        0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};
    uint64_t keep = UINT64_MAX, copy = 1;
    for (uint32_t knight = 0; knight < 6; knight++)
        if (visited >> knight & 1) {
            keep &= without[knight];
            copy |= copy << (1U << knight);
        }
    for (size_t word = words; word-- > 0;)
        subsets[word] = (subsets[word & ~(size_t)(visited >> 6)] & keep) * copy;
}

static bool can_finish(const uint64_t *layer, size_t words, uint32_t square, uint32_t left) {
    return layer[square * words + left / 64] >> left % 64 & 1;
}

static void fill_layer(const pz_tour_course *course, uint64_t *layer, size_t words, bool first) {
    memset(layer, 0, 64 * words * sizeof *layer);
    for (pz_squares rest = course->region; rest;) {
        const uint32_t square = pz_take_square(&rest);
        uint64_t *subsets = layer + square * words;
        subsets[0] = course->finish >> square & 1;
        for (pz_squares moves = first ? 0 : pz_tour_moves(course, square); moves;) {
            const uint64_t *after = layer - 64 * words + pz_take_square(&moves) * words;
            for (size_t word = 0; word < words; word++)
                subsets[word] |= after[word];
        }
        visit(subsets, words, course->visits[square]);
    }
}

pz_status pz_tour_solver_run(pz_tour_solver *solver, const pz_tour_board *board, pz_tour_path *path,
                             pz_error *error) {
    pz_tour_course course;
    path->stops = 0;
    if (!pz_tour_course_lay(&course, board))
        return PZ_OK;
    const size_t words = words_for(course.knights);
    uint32_t left = (1U << course.knights) - 1;
    uint64_t *layer;
    do {
        PZ_TRY(pz_stop_check(solver->stop, error));
        const size_t size = (path->stops + 1) * 64 * words * sizeof *layer;
        if (size > solver->size) {
            void *memory = realloc(solver->memory, size);
            if (!memory)
                return PZ_FAIL(error, PZ_FAILED, "out of memory for the table of a tour");
            solver->memory = memory;
            solver->size = size;
        }
        layer = (uint64_t *)solver->memory + path->stops * 64 * words;
        fill_layer(&course, layer, words, path->stops++ == 0);
    } while (!can_finish(layer, words, course.start, left));
    path->squares[0] = board->queen;
    for (uint32_t stop = 1; stop < path->stops; stop++) {
        layer -= 64 * words;
        pz_squares moves = pz_tour_moves(&course, path->squares[stop - 1]);
        while (!can_finish(layer, words, pz_first_square(moves), left))
            pz_take_square(&moves);
        path->squares[stop] = (uint8_t)pz_first_square(moves);
        left &= ~course.visits[path->squares[stop]];
    }
    return PZ_OK;
}

void pz_tour_solver_free(pz_tour_solver *solver) {
    free(solver->memory);
}

double pz_tour_seconds(uint32_t knights, pz_isa isa) {
    (void)isa;
    return 1e-5 + 2e-7 * (double)words_for(knights);
}

uint64_t pz_tour_memory(uint32_t knights) {
    return 32 * 64 * words_for(knights) * sizeof(uint64_t);
}

pz_status pz_tour_solve(const pz_tour_board *board, pz_tour_path *path, pz_error *error) {
    pz_tour_solver solver = {0};
    PZ_TRY(pz_tour_validate(board, error));
    PZ_TRY(pz_isa_choose(&solver.isa, error));
    const pz_status status = pz_tour_solver_run(&solver, board, path, error);
    pz_tour_solver_free(&solver);
    return status;
}
