/* Pictures flow like the words of a paragraph. An SVG document opens with its size, which is known
 * only after the last of them, so they wait in a temporary file. */
#include "answer/svg_layout.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

#include "base/escape.h"
#include "io/spool.h"

enum {
    ROW_WIDTH = 1600, /* a row takes no further picture once it is this wide */
    GAP = 16,
    CAPTION_HEIGHT = 28,
    LETTER_WIDTH = 8, /* an overestimate, for the font below */
};

static pz_status add_picture(pz_canvas *canvas, const char *caption, uint32_t width,
                             uint32_t height, const char *elements, pz_error *error) {
    pz_svg_layout *layout = (pz_svg_layout *)canvas;
    const size_t letters = strlen(caption);
    const uint64_t room = MAX(width, letters * LETTER_WIDTH);
    if (layout->x >= ROW_WIDTH) {
        layout->x = GAP;
        layout->y = layout->height;
    }
    layout->caption.size = 0;
    pz_escape_markup(&layout->caption, (pz_bytes){(const uint8_t *)caption, letters});
    fprintf(layout->body,
            "<g transform=\"translate(%" PRIu64 " %" PRIu64 ")\">\n%s"
            "<text x=\"%" PRIu32 "\" y=\"%" PRIu32 "\" text-anchor=\"middle\" font-size=\"15\" "
            "font-family=\"Helvetica,Arial,sans-serif\" fill=\"#22262d\">%s</text>\n</g>\n",
            layout->x + (room - width) / 2, layout->y, elements, width / 2, height + 22,
            pz_buffer_text(&layout->caption));

    layout->x += room + GAP;
    layout->width = MAX(layout->width, layout->x);
    layout->height = MAX(layout->height, layout->y + height + CAPTION_HEIGHT + GAP);
    return pz_spool_check(layout->body, error);
}

pz_status pz_svg_layout_open(pz_svg_layout *layout, pz_error *error) {
    *layout =
        (pz_svg_layout){.canvas = {add_picture}, .x = GAP, .y = GAP, .width = GAP, .height = GAP};
    return pz_spool_open(&layout->body, error);
}

pz_status pz_svg_layout_write(pz_svg_layout *layout, FILE *out, pz_error *error) {
    if (layout->height == GAP)
        PZ_TRY(add_picture(&layout->canvas, "no board to show", 0, 0, "", error));
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%" PRIu64 "\" height=\"%" PRIu64
            "\" viewBox=\"0 0 %" PRIu64 " %" PRIu64 "\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            layout->width, layout->height, layout->width, layout->height);
    PZ_TRY(pz_spool_copy(layout->body, out, error));
    fputs("</svg>\n", out);
    return PZ_OK;
}

void pz_svg_layout_close(pz_svg_layout *layout) {
    if (layout->body)
        fclose(layout->body);
    pz_buffer_free(&layout->caption);
    *layout = (pz_svg_layout){0};
}
