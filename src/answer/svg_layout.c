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
    pz_poster *poster = (pz_poster *)canvas;
    const size_t letters = strlen(caption);
    const uint64_t room = larger(width, letters * LETTER_WIDTH);
    if (poster->x >= ROW_WIDTH) {
        poster->x = GAP;
        poster->y = poster->height;
    }
    poster->caption.size = 0;
    pz_escape_markup(&poster->caption, (pz_bytes){(const uint8_t *)caption, letters});
    fprintf(poster->body,
            "<g transform=\"translate(%" PRIu64 " %" PRIu64 ")\">\n%s"
            "<text x=\"%" PRIu32 "\" y=\"%" PRIu32 "\" text-anchor=\"middle\" font-size=\"15\" "
            "font-family=\"Helvetica,Arial,sans-serif\" fill=\"#22262d\">%s</text>\n</g>\n",
            poster->x + (room - width) / 2, poster->y, elements, width / 2, height + 22,
            pz_buffer_text(&poster->caption));

    poster->x += room + GAP;
    poster->width = larger(poster->width, poster->x);
    poster->height = larger(poster->height, poster->y + height + CAPTION_HEIGHT + GAP);
    return pz_spool_check(poster->body, error);
}

pz_status pz_poster_open(pz_poster *poster, pz_error *error) {
    *poster = (pz_poster){.canvas = {add_picture}, .x = GAP, .y = GAP, .width = GAP, .height = GAP};
    return pz_spool_open(&poster->body, error);
}

pz_status pz_poster_write(pz_poster *poster, FILE *out, pz_error *error) {
    if (poster->height == GAP)
        PZ_TRY(add_picture(&poster->canvas, "no board to show", 0, 0, "", error));
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%" PRIu64 "\" height=\"%" PRIu64
            "\" viewBox=\"0 0 %" PRIu64 " %" PRIu64 "\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            poster->width, poster->height, poster->width, poster->height);
    PZ_TRY(pz_spool_copy(poster->body, out, error));
    fputs("</svg>\n", out);
    return PZ_OK;
}

void pz_poster_close(pz_poster *poster) {
    if (poster->body)
        fclose(poster->body);
    pz_buffer_free(&poster->caption);
    *poster = (pz_poster){0};
}
