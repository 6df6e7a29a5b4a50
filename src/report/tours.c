/* How long the tours are, and the hardest boards. */
#include <inttypes.h>
#include <string.h>

#include "base/quantity.h"
#include "puzzles/tour/tour.h"
#include "report/sections.h"

enum { WIDTH = 980, HEIGHT = 224, TOP = 20, BOTTOM = 182, WIDEST_BAR = 60, LETTER = 7 };

typedef struct {
    size_t first, last; /* moves */
    uint64_t possible, tallest;
    double moves; /* of all the possible tours together */
} tour_stats;

static tour_stats tour_stats_of(const uint64_t *by_moves) {
    tour_stats tours = {0};
    for (size_t moves = 0; moves < PZ_SUMMARY_MOVES; moves++) {
        if (by_moves[moves] == 0)
            continue;
        if (tours.possible == 0)
            tours.first = moves;
        tours.last = moves;
        tours.possible += by_moves[moves];
        tours.moves += (double)by_moves[moves] * (double)moves;
        tours.tallest = by_moves[moves] > tours.tallest ? by_moves[moves] : tours.tallest;
    }
    return tours;
}

/* "12,345" if that fits, and else "12k". */
static pz_short_text bar_label(uint64_t count, size_t width) {
    pz_short_text shown = pz_format_count(count);
    if (LETTER * strlen(shown.text) <= width || count < 1000)
        return shown;
    const bool millions = count >= 999500;
    const double amount = (double)count / (millions ? 1e6 : 1e3);
    snprintf(shown.text, sizeof shown.text, "%.*f%s", amount < 9.95 ? 1 : 0, amount,
             millions ? "M" : "k");
    return shown;
}

/* A bar is never too low to see. */
static void draw_bar(pz_buffer *html, size_t x, size_t width, size_t moves, uint64_t count,
                     uint64_t tallest) {
    const size_t middle = x + width / 2;
    if (width > 2 * LETTER + 2 || moves % 5 == 0) /* or the labels would touch */
        pz_buffer_printf(html, "<text class=\"middle\" x=\"%zu\" y=\"%d\">%zu</text>", middle,
                         BOTTOM + 18, moves);
    if (count == 0)
        return;
    const double height = 1 + (BOTTOM - TOP - 1) * (double)count / (double)tallest;
    const pz_short_text shown = bar_label(count, width);
    pz_buffer_printf(html,
                     "<rect class=\"main\" x=\"%zu\" y=\"%.1f\" width=\"%zu\" height=\"%.1f\">"
                     "<title>%s: %s</title></rect>\n",
                     x + 2, BOTTOM - height, width - 4, height,
                     pz_format_amount(moves, "move").text, pz_format_amount(count, "board").text);
    if (LETTER * strlen(shown.text) <= width)
        pz_buffer_printf(html, "<text class=\"middle\" x=\"%zu\" y=\"%.1f\">%s</text>\n", middle,
                         BOTTOM - height - 5, shown.text);
}

static void draw_histogram(pz_buffer *html, const uint64_t *by_moves, const tour_stats *tours) {
    const size_t bars = tours->last - tours->first + 1;
    const size_t width = WIDTH / bars < WIDEST_BAR ? WIDTH / bars : WIDEST_BAR;
    pz_html_open_chart(html, "Boards by the length of their shortest tour",
                       (uint32_t)(bars * width), HEIGHT);
    pz_buffer_printf(html,
                     "<line x2=\"%zu\" y1=\"%d\" y2=\"%d\"/>"
                     "<text class=\"middle\" x=\"%zu\" y=\"%d\">moves</text>\n",
                     bars * width, BOTTOM, BOTTOM, bars * width / 2, BOTTOM + 36);
    for (size_t moves = tours->first; moves <= tours->last; moves++)
        draw_bar(html, (moves - tours->first) * width, width, moves, by_moves[moves],
                 tours->tallest);
    pz_html_close_chart(html);
}

typedef struct {
    pz_canvas canvas;
    pz_buffer *html;
} inline_canvas;

static pz_status add_picture(pz_canvas *canvas, const char *caption, uint32_t width,
                             uint32_t height, const char *elements, pz_error *error) {
    (void)error;
    pz_buffer *html = ((inline_canvas *)canvas)->html;
    pz_buffer_printf(html, "<svg role=\"img\" viewBox=\"0 0 %" PRIu32 " %" PRIu32 "\"><title>",
                     width, height);
    pz_html_text(html, caption);
    pz_buffer_printf(html, "</title>\n%s</svg>\n", elements);
    return PZ_OK;
}

static pz_status draw_tour(pz_buffer *html, const pz_summary_tour *tour, pz_error *error) {
    const pz_record *record = &tour->record;
    inline_canvas page = {{add_picture}, html};
    pz_buffer_puts(html, "<figure>");
    PZ_TRY(pz_tour_puzzle.draw_svg(record, &(pz_output_options){.position = 1, .limit = UINT64_MAX},
                                   &page.canvas, error));
    const uint64_t knights = (uint64_t)__builtin_popcountll(pz_tour_board_of(&record->key).knights);
    pz_buffer_printf(html,
                     "<figcaption><b>%s</b>, %s: <code>tour id=%" PRId64
                     "</code><br><span class=\"note\">",
                     pz_format_amount(strlen(record->result.first) / 2 - 1, "move").text,
                     pz_format_amount(knights, "knight").text, record->id);
    pz_html_text(html, tour->source);
    pz_buffer_puts(html, "</span></figcaption></figure>\n");
    return PZ_OK;
}

pz_status pz_report_tours(pz_buffer *html, const pz_summary *summary, pz_error *error) {
    const tour_stats tours = tour_stats_of(summary->tours_by_moves);
    if (tours.possible + summary->impossible_tours == 0)
        return PZ_OK;
    pz_buffer_printf(html,
                     "<section id=\"tours\">\n<h2>The traveling queen</h2>\n"
                     "<p>%s solved: %s impossible, and %s with a tour",
                     pz_format_amount(tours.possible + summary->impossible_tours, "board").text,
                     pz_format_count(summary->impossible_tours).text,
                     pz_format_count(tours.possible).text);
    if (tours.possible == 0) {
        pz_buffer_puts(html, ".</p>\n</section>\n");
        return PZ_OK;
    }
    pz_buffer_printf(html, ", of %.1f moves on average.</p>\n",
                     tours.moves / (double)tours.possible);
    draw_histogram(html, summary->tours_by_moves, &tours);
    pz_buffer_puts(html, "<h3>The hardest boards</h3>\n<div class=\"row boards\">\n");
    for (size_t i = 0; i < summary->hardest_count; i++)
        PZ_TRY(draw_tour(html, &summary->hardest[i], error));
    pz_buffer_puts(html, "</div>\n</section>\n");
    return PZ_OK;
}
