/* Text, numbers, tables and figures in HTML. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "base/quantity.h"
#include "base/utf8.h"
#include "report/sections.h"

enum { LONGEST_TEXT = 240 };

void pz_html_text(pz_buffer *html, const char *text) {
    if (!text)
        return;
    size_t length = strnlen(text, LONGEST_TEXT);
    while (length > 0 && pz_utf8_continues(text[length]))
        length--;
    pz_escape_markup(html, (pz_bytes){(const uint8_t *)text, length});
    if (text[length])
        pz_buffer_puts(html, "&hellip;");
}

void pz_html_count(pz_buffer *html, const char *digits) {
    const size_t length = digits ? strspn(digits, "0123456789") : 0;
    if (length == 0 || length > LONGEST_TEXT || digits[length]) {
        pz_html_text(html, digits);
        return;
    }
    for (size_t i = 0; i < length; i++)
        pz_buffer_printf(html, "%s%c", i > 0 && (length - i) % 3 == 0 ? "," : "", digits[i]);
}

void pz_html_plain_cell(pz_buffer *html, char *const *cell) {
    pz_html_text(html, *cell);
}

void pz_html_count_cell(pz_buffer *html, char *const *cell) {
    pz_html_count(html, *cell);
}

void pz_html_seconds_cell(pz_buffer *html, char *const *cell) {
    if (!*cell)
        return;
    const double seconds = strtod(*cell, NULL);
    if (seconds > 0 && seconds < 0.0009995)
        pz_buffer_printf(html, "%.0f &micro;s", seconds * 1e6);
    else if (seconds > 0 && seconds < 0.9995)
        pz_buffer_printf(html, "%.0f ms", seconds * 1e3);
    else
        pz_buffer_puts(html, pz_format_duration(seconds).text);
}

static const char *alignment(const pz_html_column *column) {
    return column->numeric ? " class=\"number\"" : "";
}

void pz_html_table(pz_buffer *html, const pz_excerpt *excerpt, const pz_html_column *columns,
                   const char *rest) {
    pz_buffer_puts(html, "<div class=\"scroll\"><table>\n<tr>");
    for (size_t i = 0; i < excerpt->columns; i++)
        if (columns[i].heading)
            pz_buffer_printf(html, "<th%s>%s</th>", alignment(&columns[i]), columns[i].heading);
    pz_buffer_puts(html, "</tr>\n");
    for (size_t row = 0; row < excerpt->rows; row++) {
        pz_buffer_puts(html, "<tr>");
        for (size_t i = 0; i < excerpt->columns; i++) {
            if (!columns[i].heading)
                continue;
            pz_buffer_printf(html, "<td%s>", alignment(&columns[i]));
            columns[i].write(html, pz_excerpt_row(excerpt, row) + i);
            pz_buffer_puts(html, "</td>");
        }
        pz_buffer_puts(html, "</tr>\n");
    }
    pz_buffer_puts(html, "</table></div>\n");
    if (excerpt->total > excerpt->rows)
        pz_buffer_printf(html,
                         "<p class=\"note\">And %s more: <code>puzzledb %s</code> shows all.</p>\n",
                         pz_format_count(excerpt->total - excerpt->rows).text, rest);
}

void pz_html_open_chart(pz_buffer *html, const char *caption, uint32_t width, uint32_t height) {
    pz_buffer_printf(html,
                     "<figure><figcaption>%s</figcaption><div class=\"scroll\">\n"
                     "<svg class=\"chart\" role=\"img\" aria-label=\"%s\" viewBox=\"0 0 %" PRIu32
                     " %" PRIu32 "\" style=\"max-width:%" PRIu32 "px;min-width:%" PRIu32 "px\">\n",
                     caption, caption, width, height, width, width * 2 / 3);
}

void pz_html_close_chart(pz_buffer *html) {
    pz_buffer_puts(html, "</svg></div></figure>\n");
}
