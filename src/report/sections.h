/* The parts of the report. Each appends HTML. Every string from the database goes through
 * pz_html_text, numbers included, since the file may be untrusted. */
#pragma once

#include "report/summary.h"

/* Sections. A puzzle's is left out if it has nothing to show. */
void pz_report_queens(pz_buffer *html, const pz_summary *summary);
void pz_report_knights(pz_buffer *html, const pz_summary *summary);
pz_status pz_report_tours(pz_buffer *html, const pz_summary *summary, pz_error *error);

/* The style sheet. The classes h0 to h<PZ_HEAT_STEPS - 1> are the colours of a heat map. */
enum { PZ_HEAT_STEPS = 24 };
void pz_report_style(pz_buffer *html);

/* Escapes, and shortens long text. NULL writes nothing. */
void pz_html_text(pz_buffer *html, const char *text);

/* An exact count, with commas between the thousands. */
void pz_html_count(pz_buffer *html, const char *digits);

/* A column of a table: its heading, and how to write its cell of a row. {0} hides it. */
typedef struct {
    const char *heading;
    void (*write)(pz_buffer *html, char *const *cell);
    bool numeric;
} pz_html_column;

void pz_html_plain_cell(pz_buffer *html, char *const *cell);
void pz_html_count_cell(pz_buffer *html, char *const *cell);
void pz_html_seconds_cell(pz_buffer *html, char *const *cell);

/* Takes a column for each of the excerpt's. If rows were left out, says so and that `rest`, a
 * command, shows them all. */
void pz_html_table(pz_buffer *html, const pz_excerpt *excerpt, const pz_html_column *columns,
                   const char *rest);

/* A captioned SVG drawing, whose elements come between the two calls. */
void pz_html_open_chart(pz_buffer *html, const char *caption, uint32_t width, uint32_t height);
void pz_html_close_chart(pz_buffer *html);
