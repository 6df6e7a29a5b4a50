/* Pictures flow like the words of a paragraph. An SVG document opens with its size, which is known
 * only after the last of them, so they wait in a spool. */
#include "answer/svg_layout.h"

#include <inttypes.h>
#include <string.h>

#include "base/escape.h"
#include "io/spool.h"

enum {
    ROW_WIDTH = 1600, /* a row takes no further picture once it is this wide */
    GAP = 16,
    CAPTION_HEIGHT = 28,
    LETTER_WIDTH = 8, /* a generous mean, for the font below */
};

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static pz_status add_picture(pz_canvas *canvas, const char *caption, uint32_t width,
                             uint32_t height, const char *elements, pz_error *error) {
    pz_svg_layout *svg_layout = (pz_svg_layout *)canvas;
    const size_t letters = strlen(caption);
    const uint64_t room = larger(width, letters * LETTER_WIDTH);
    if (svg_layout->x >= ROW_WIDTH) {
        svg_layout->x = GAP;
        svg_layout->y = svg_layout->height;
    }
    svg_layout->caption.size = 0;
    pz_escape_markup(&svg_layout->caption, (pz_bytes){(const uint8_t *)caption, letters});
    fprintf(svg_layout->body,
            "<g transform=\"translate(%" PRIu64 " %" PRIu64 ")\">\n%s"
            "<text x=\"%" PRIu32 "\" y=\"%" PRIu32 "\" text-anchor=\"middle\" font-size=\"15\" "
            "font-family=\"Helvetica,Arial,sans-serif\" fill=\"#22262d\">%s</text>\n</g>\n",
            svg_layout->x + (room - width) / 2, svg_layout->y, elements, width / 2, height + 22,
            pz_buffer_text(&svg_layout->caption));

    svg_layout->x += room + GAP;
    svg_layout->width = larger(svg_layout->width, svg_layout->x);
    svg_layout->height = larger(svg_layout->height, svg_layout->y + height + CAPTION_HEIGHT + GAP);
    return pz_spool_check(svg_layout->body, error);
}

pz_status pz_svg_layout_open(pz_svg_layout *svg_layout, pz_error *error) {
    *svg_layout =
        (pz_svg_layout){.canvas = {add_picture}, .x = GAP, .y = GAP, .width = GAP, .height = GAP};
    return pz_spool_open(&svg_layout->body, error);
}

pz_status pz_svg_layout_write(pz_svg_layout *svg_layout, FILE *out, pz_error *error) {
    if (svg_layout->height == GAP)
        PZ_TRY(add_picture(&svg_layout->canvas, "no board to show", 0, 0, "", error));
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%" PRIu64 "\" height=\"%" PRIu64
            "\" viewBox=\"0 0 %" PRIu64 " %" PRIu64 "\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            svg_layout->width, svg_layout->height, svg_layout->width, svg_layout->height);
    PZ_TRY(pz_spool_copy(svg_layout->body, out, error));
    fputs("</svg>\n", out);
    return PZ_OK;
}

void pz_svg_layout_close(pz_svg_layout *svg_layout) {
    if (svg_layout->body)
        fclose(svg_layout->body);
    pz_buffer_free(&svg_layout->caption);
    *svg_layout = (pz_svg_layout){0};
}
