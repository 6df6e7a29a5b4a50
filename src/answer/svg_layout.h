/* Lays out any number of captioned pictures side by side in one SVG document. */
#pragma once

#include "puzzles/puzzle.h"

typedef struct {
    pz_canvas canvas;
    FILE *body;
    pz_buffer caption;
    uint64_t x, y;          /* where the next picture goes */
    uint64_t width, height; /* of all the pictures so far */
} pz_svg_layout;

/* The caller closes the layout even if this fails. */
pz_status pz_svg_layout_open(pz_svg_layout *layout, pz_error *error);

/* The caller looks for write errors with ferror. */
pz_status pz_svg_layout_write(pz_svg_layout *layout, FILE *out, pz_error *error);
void pz_svg_layout_close(pz_svg_layout *layout);
