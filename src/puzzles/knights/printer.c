/* No board is drawn from nothing: its text is its stem's, with the last knight added.
 *
 * On a small board that is one AND. The bits of 'K' and of 'A' are among those of '_', so the text
 * of a legal board is the AND of the texts of its knights, each alone on the board. Those stencils
 * are drawn once, and so is the text at each depth of the stem.
 *
 * On a large board the stencils would not stay in the cache. There the stem's text is kept up to
 * date as its knights move, and each board is a copy with up to nine cells changed. */
#include "puzzles/knights/printer.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "puzzles/knights/marks.h"

enum { BLOCK_BYTES = 1 << 17, LARGEST_STENCIL = 448, KNIGHT_WEIGHT = 16 };

_Static_assert((PZ_MARK_FREE & PZ_MARK_KNIGHT) == PZ_MARK_KNIGHT &&
                   (PZ_MARK_FREE & PZ_MARK_ATTACKED) == PZ_MARK_ATTACKED,
               "stencils are combined by AND");

typedef uint8_t piece __attribute__((vector_size(16), aligned(1), may_alias));

typedef struct {
    const pz_knights_graph *graph;
    uint32_t length;  /* of a stem */
    size_t size;      /* of a board's text */
    size_t stride;    /* the same, in whole pieces */
    uint32_t *places; /* of each cell's mark in a text */
    uint8_t *texts;   /* of the stem: at each depth if there are stencils, else only when whole */
    uint8_t *stencils;

    /* Without stencils. */
    uint16_t *knights; /* of the stem that the text shows */
    uint32_t shown;
    uint8_t *weights; /* of each cell: its attackers, and KNIGHT_WEIGHT if a knight stands there */
} printer;

static void draw_empty(printer *print, uint8_t *text) {
    uint32_t at = 0, cell = 0;
    text[at++] = '\n';
    for (uint32_t row = 0; row < print->graph->m; row++) {
        for (uint32_t col = 0; col < print->graph->n; col++) {
            print->places[cell++] = at;
            text[at++] = PZ_MARK_FREE;
            text[at++] = '\t';
        }
        text[at++] = '\n';
    }
}

static inline void copy_with_knight(const printer *print, uint8_t *restrict text, uint32_t cell) {
    memcpy(text, print->texts, print->size);
    if (cell == print->graph->cells)
        return;
    const pz_knights_cell *at = &print->graph->at[cell];
    text[print->places[cell]] = PZ_MARK_KNIGHT;
    for (size_t i = 0; i < at->leap_count; i++)
        text[print->places[at->leaps[i]]] = PZ_MARK_ATTACKED;
}

static printer printer_for(const pz_stem *stem) {
    const uint32_t cells = stem->graph.cells;
    const size_t size = pz_printed_size(stem->graph.m, stem->graph.n);
    const size_t stride = (size + sizeof(piece) - 1) / sizeof(piece) * sizeof(piece);
    const bool small = size <= LARGEST_STENCIL;
    printer print = {&stem->graph,
                     stem->length,
                     size,
                     stride,
                     .places = pz_allocate(cells + 1, sizeof *print.places),
                     .texts = pz_allocate(small ? stem->length + 1 : 1, stride)};
    draw_empty(&print, print.texts);
    if (small) {
        print.stencils = pz_allocate(cells + 1, stride);
        for (uint32_t cell = 0; cell <= cells; cell++)
            copy_with_knight(&print, print.stencils + cell * stride, cell);
    } else {
        print.knights = pz_allocate(stem->length + 1, sizeof *print.knights);
        print.weights = pz_allocate(cells + 1, 1);
    }
    return print;
}

static void printer_free(printer *print) {
    free(print->places);
    free(print->texts);
    free(print->stencils);
    free(print->knights);
    free(print->weights);
}

static inline void overlay(uint8_t *out, const uint8_t *text, const uint8_t *stencil,
                           size_t stride) {
    for (size_t at = 0; at < stride; at += sizeof(piece))
        *(piece *)(out + at) = *(const piece *)(text + at) & *(const piece *)(stencil + at);
}

/* Writes up to a piece past the last board. */
static void print_by_stencils(const printer *print, pz_run run, uint8_t *out) {
    const size_t size = print->size, stride = print->stride;
    const uint8_t *stencils = print->stencils;
    uint8_t *text = print->texts + run.kept * stride;
    for (uint32_t depth = run.kept; depth < print->length; depth++, text += stride)
        overlay(text + stride, text, stencils + run.stem[depth] * stride, stride);
    for (; run.boards > 0; run.boards--, out += size)
        overlay(out, text, stencils + pz_cell_set_pop(&run.last) * stride, stride);
}

static void reweigh(printer *print, uint32_t cell, int change) {
    const uint8_t weight = print->weights[cell] = (uint8_t)(print->weights[cell] + change);
    print->texts[print->places[cell]] = weight >= KNIGHT_WEIGHT ? PZ_MARK_KNIGHT
                                        : weight > 0            ? PZ_MARK_ATTACKED
                                                                : PZ_MARK_FREE;
}

/* `change` is 1 for a knight that comes, and -1 for one that goes. */
static void move_knight(printer *print, uint32_t cell, int change) {
    const pz_knights_cell *at = &print->graph->at[cell];
    reweigh(print, cell, change * KNIGHT_WEIGHT);
    for (size_t i = 0; i < at->leap_count; i++)
        reweigh(print, at->leaps[i], change);
}

/* On a full board most knights that were lifted come back to cells that had one, so only the
 * difference between the two stems is drawn. */
static void show_stem(printer *print, const pz_run *run) {
    const uint16_t *old = print->knights + run->kept, *old_end = print->knights + print->shown;
    const uint16_t *now = run->stem + run->kept, *now_end = run->stem + print->length;
    while (old < old_end || now < now_end) {
        if (old == old_end || (now < now_end && *now < *old))
            move_knight(print, *now++, 1);
        else if (now == now_end || *old < *now)
            move_knight(print, *old++, -1);
        else
            old++, now++;
    }
    memcpy(print->knights + run->kept, run->stem + run->kept,
           (print->length - run->kept) * sizeof *run->stem);
    print->shown = print->length;
}

static void print_by_copies(printer *print, pz_run run, uint8_t *out) {
    show_stem(print, &run);
    for (; run.boards > 0; run.boards--, out += print->size)
        copy_with_knight(print, out, pz_cell_set_pop(&run.last));
}

/* Prints up to `most` boards into a block, and counts them in `*boards` even if it fails. */
static pz_status fill_block(printer *print, pz_cursor *cursor, uint8_t *block, uint64_t most,
                            uint64_t *boards, pz_error *error) {
    pz_run run;
    for (*boards = 0; *boards < most; *boards += run.boards) {
        PZ_TRY(pz_cursor_next_run(cursor, most - *boards, &run, error));
        if (run.boards == 0)
            break;
        if (print->stencils)
            print_by_stencils(print, run, block + *boards * print->size);
        else
            print_by_copies(print, run, block + *boards * print->size);
    }
    return PZ_OK;
}

pz_status pz_print_boards(pz_cursor *cursor, const char *heading, uint64_t limit, FILE *out,
                          pz_error *error) {
    printer print = printer_for(pz_cursor_stem(cursor));
    const uint64_t capacity = BLOCK_BYTES / print.size + 1;
    uint8_t *block = pz_reallocate(NULL, capacity * print.size + sizeof(piece), 1);
    pz_status status;
    uint64_t boards;
    do {
        status =
            fill_block(&print, cursor, block, limit < capacity ? limit : capacity, &boards, error);
        if (heading && (status == PZ_OK || boards > 0))
            fputs(heading, out);
        heading = NULL;
        fwrite(block, print.size, boards, out);
        limit -= boards;
    } while (status == PZ_OK && boards == capacity && !ferror(out));
    free(block);
    printer_free(&print);
    return status;
}
